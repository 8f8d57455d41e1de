//! Reading a request. Each extractor also says what it adds to its route in the OpenAPI document.

pub mod body;
pub mod keys;
pub mod url;
