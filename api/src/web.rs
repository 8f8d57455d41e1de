//! The card table.

use actix_web::web::{self, ServiceConfig};

/// Adds the routes of the card table.
pub fn configure(cfg: &mut ServiceConfig) {
    cfg.service(web::redirect("/", "/docs/"));
}
