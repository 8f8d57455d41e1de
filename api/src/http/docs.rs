//! The OpenAPI document, and Swagger UI for it.

use std::borrow::Cow;
use std::future::ready;
use std::sync::Arc;

use actix_web::HttpResponse;
use actix_web::http::header::ContentEncoding;
use actix_web::web::{Bytes, Path, ServiceConfig, redirect, resource};

use crate::http::openapi::document::document;

pub fn configure(config: &mut ServiceConfig, needs_key: bool) {
    let fixed = |path: &str, media_type: &'static str, body: Bytes| {
        let serve = move || ready(HttpResponse::Ok().content_type(media_type).body(body.clone()));
        resource(path).get(serve.clone()).head(serve)
    };
    let initializer = include_str!("swagger-initializer.js");
    config
        .service(fixed("/openapi.json", "application/json", format!("{:#}\n", document(needs_key)).into()))
        .service(redirect("/docs", "docs/"))
        .service(fixed("/docs/swagger-initializer.js", "text/javascript", initializer.into()))
        .service(resource("/docs/{file:.*}").get(swagger_ui).head(swagger_ui));
}

async fn swagger_ui(name: Path<String>) -> HttpResponse {
    let Ok(Some(file)) = utoipa_swagger_ui::serve(&name, Arc::default()) else {
        return HttpResponse::NotFound().finish();
    };
    let mut response = HttpResponse::Ok();
    if file.gzpipped {
        response.insert_header(ContentEncoding::Gzip);
    }
    // Compiled-in bytes are sent as they lie, so that a slow reader costs no copy of them.
    response.content_type(file.content_type).body::<Cow<'static, [u8]>>(file.bytes)
}
