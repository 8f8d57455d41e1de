//! The HTTP server and the `schnapps` command.

mod backup;
mod cli;
mod games;
mod http;
mod id;
mod metrics;
mod openapi;
mod problem;
mod routes;
mod saved;
mod store;
mod think;
mod web;

pub use cli::run;
