//! The OpenAPI document: derived from the routes and their types, then made easy for client generators.

pub mod document;
mod schemas;
