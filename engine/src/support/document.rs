//! Reading what a user saved.

use serde::de::DeserializeOwned;

use super::{Invalid, ensure};

/// The most bytes of a saved game, a deal, a view or a position. The longest match has under 100 kB,
/// even when it is indented.
pub const MAX_DOCUMENT_BYTES: usize = 1 << 20;

pub(crate) fn check_size(bytes: &[u8]) -> Result<(), Invalid> {
    ensure!(bytes.len() <= MAX_DOCUMENT_BYTES, "it has {} bytes, and the limit is {MAX_DOCUMENT_BYTES}", bytes.len());
    Ok(())
}

/// Parses a document, with or without the byte-order mark that some editors add.
pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    check_size(text.as_bytes())?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(Invalid::new)
}
