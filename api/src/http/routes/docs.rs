//! The OpenAPI document, and Swagger UI for it.

use std::future::ready;

use actix_web::HttpResponse;
use actix_web::web::{Bytes, ServiceConfig, redirect, resource};
use utoipa_swagger_ui::SwaggerUi;

pub fn configure(cfg: &mut ServiceConfig, needs_key: bool) {
    let fixed = |media_type: &'static str, body: Bytes| {
        move || ready(HttpResponse::Ok().content_type(media_type).body(body.clone()))
    };
    let document = format!("{:#}\n", crate::http::openapi::document(needs_key));
    let initializer = include_str!("swagger-initializer.js");
    cfg.service(resource("/openapi.json").get(fixed("application/json", document.into())))
        .service(redirect("/docs", "docs/"))
        .service(resource("/docs/swagger-initializer.js").get(fixed("text/javascript", initializer.into())))
        .service(SwaggerUi::new("/docs/{file:.*}"));
}
