//! Where the server's logs go, and how much they say.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
#[command(next_help_heading = "Logs")]
pub struct LogArgs {
    /// off, error, warn, info, or debug for a line a request
    #[arg(long, env = "SCHNAPPS_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// The form of the lines on standard error
    #[arg(long, env = "SCHNAPPS_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl LogArgs {
    pub fn start(&self) {
        // Below warnings, libraries log paths and query parameters, which hold whole game ids.
        let libraries = self.log_level.min(LevelFilter::WARN);
        let filter = Targets::new().with_default(libraries).with_target(env!("CARGO_CRATE_NAME"), self.log_level);
        let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        // It fails only if this process has served before, and then the logs go on as they were.
        let _ = tracing_subscriber::registry().with(filter).with(lines).try_init();
    }
}
