//! The version of the saved forms of games, deals and views.

use serde::{Deserialize, Serialize};

/// The format version that this release writes. It reads every version up to this one.
pub const FORMAT_VERSION: u64 = 1;

/// The `format` key of a saved form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u64", try_from = "u64")]
pub(crate) struct Format;

impl From<Format> for u64 {
    fn from(_: Format) -> Self {
        FORMAT_VERSION
    }
}

impl TryFrom<u64> for Format {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        if version == FORMAT_VERSION {
            Ok(Self)
        } else {
            Err(format!("format {version} is unknown: this release reads format {FORMAT_VERSION}"))
        }
    }
}
