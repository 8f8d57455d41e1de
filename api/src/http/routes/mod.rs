//! The routes. The doc comment of each handler is its description in the OpenAPI document.

pub mod analysis;
pub mod coach;
mod docs;
pub mod games;
pub mod monitoring;

use actix_web::middleware::from_fn;
use actix_web::web::{ServiceConfig, resource, scope};

pub fn configure(cfg: &mut ServiceConfig, needs_key: bool) {
    let api = scope("/v1")
        .service(resource("/games/{id}/actions").post(games::take_action))
        .service(resource("/games").post(games::start_game))
        .service(resource("/games/{id}").get(games::get_game).delete(games::delete_game))
        .service(resource("/games/{id}/record").get(games::get_record))
        .service(resource("/games/{id}/hint").post(coach::get_hint))
        .service(resource("/games/{id}/undo").post(coach::undo))
        .service(resource("/games/{id}/review").get(coach::get_review))
        .service(resource("/analysis").post(analysis::analyse));
    cfg.service(api.wrap(from_fn(crate::http::guard)))
        .service(resource("/health").get(monitoring::get_health).head(monitoring::get_health))
        .service(resource("/metrics").get(monitoring::get_metrics));
    docs::configure(cfg, needs_key);
}
