//! How a subcommand tells what went wrong.

use std::io::{self, Write};

/// Why a subcommand stopped. It is printed, and the exit code is 1.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic when that is closed or full.
pub fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
