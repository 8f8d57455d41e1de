//! `schnapps openapi`.

use std::io::{self, Write};

use crate::cli::failure::Failure;
use crate::http::openapi::document::document;

pub fn run() -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{:#}", document(false))?)
}
