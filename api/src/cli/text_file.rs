//! Reads a file that a person names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use schnapps_engine::{MAX_DOCUMENT_BYTES, decode_text};

use crate::cli::failure::Failure;

/// The text of a file, or for `-` of standard input. No more than the engine's limit is read.
pub fn read(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    if source.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_DOCUMENT_BYTES {
        return Err(format!("it has more than {MAX_DOCUMENT_BYTES} bytes, which is the limit").into());
    }
    Ok(decode_text(&bytes)?)
}

/// The cause, with the name of its file.
pub fn about(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
    // A JSON parser quotes a key as it is, and it must not steer the terminal.
    format!("{name}: {}", cause.to_string().replace(char::is_control, "\u{fffd}")).into()
}
