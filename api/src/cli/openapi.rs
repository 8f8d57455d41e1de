//! `schnapps openapi`.

use std::io::{self, Write};

use super::Failure;

pub fn run() -> Result<(), Failure> {
    Ok(writeln!(io::stdout(), "{:#}", crate::http::openapi::document(false))?)
}
