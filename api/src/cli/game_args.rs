//! Reads the options that `arena` and `play` share.

use schnapps_engine::{Rules, Target};

use crate::cli::failure::Failure;

/// A preset's name, or a JSON object of switches.
pub fn rules(text: &str) -> Result<Rules, Failure> {
    Ok(if text.trim_start().starts_with('{') { serde_json::from_str(text)? } else { text.parse()? })
}

pub fn target(text: &str) -> Result<Target, Failure> {
    Ok(text.trim().parse::<i64>().map_err(|_| "target must be 7 or 9")?.try_into()?)
}
