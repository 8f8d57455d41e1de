//! The `format` key of a saved form.

use serde::{Deserialize, Serialize};

/// Written as `NUMBER`, and read from nothing else.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "u64", try_from = "u64")]
pub(crate) struct Version<const NUMBER: u64>;

impl<const NUMBER: u64> From<Version<NUMBER>> for u64 {
    fn from(_: Version<NUMBER>) -> Self {
        NUMBER
    }
}

impl<const NUMBER: u64> TryFrom<u64> for Version<NUMBER> {
    type Error = String;

    fn try_from(found: u64) -> Result<Self, String> {
        if found == NUMBER {
            Ok(Self)
        } else {
            Err(format!("format {found} is unknown: this release reads format {NUMBER}"))
        }
    }
}
