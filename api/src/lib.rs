//! The HTTP server and the `schnapps` command, in layers. Each imports only from those before it:
//! `store`, `service`, `http`, `cli`.

mod cli;
mod http;
mod service;
mod store;

pub use cli::run;
