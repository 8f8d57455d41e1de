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

/// The text of a file as editors save it: UTF-8, UTF-16 with its byte-order mark, or else Latin-1.
pub fn decode_text(bytes: &[u8]) -> Result<String, Invalid> {
    check_size(bytes)?;
    let utf_16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, odd) = rest.as_chunks();
        ensure!(odd.is_empty(), "it is UTF-16 that ends within a character");
        Ok(String::from_utf16_lossy(&units.iter().map(|&pair| unit(pair)).collect::<Vec<_>>()))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => Ok(String::from_utf8_lossy(rest).into_owned()),
        _ => Ok(str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned)),
    }
}
