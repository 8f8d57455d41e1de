//! The service over HTTP.

pub mod access;
pub mod app;
mod assets;
mod connection;
mod docs;
mod extract;
mod observe;
pub mod openapi;
mod operation;
mod problem;
pub mod rate_limits;
mod route;
mod routes;
pub mod server;
