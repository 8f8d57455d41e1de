//! The OpenAPI document, and Swagger UI for it.

use std::future::ready;

use actix_web::HttpResponse;
use actix_web::http::header::ContentType;
use actix_web::web::{Bytes, ServiceConfig, redirect, resource};
use utoipa_swagger_ui::{Config, SwaggerUi};

pub fn configure(cfg: &mut ServiceConfig, needs_key: bool) {
    let document = Bytes::from(format!("{:#}\n", crate::openapi::document(needs_key)));
    let get_document = move || ready(HttpResponse::Ok().insert_header(ContentType::json()).body(document.clone()));
    // The validator's badge would call an outside address.
    let config = Config::from("../openapi.json").validator_url("none").try_it_out_enabled(true).use_base_layout();
    cfg.service(resource("/openapi.json").get(get_document))
        .service(redirect("/docs", "docs/"))
        .service(SwaggerUi::new("/docs/{file:.*}").config(config));
}
