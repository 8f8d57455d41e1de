//! The card table: the files of `web/`, compiled in.

use std::future::ready;

use actix_web::http::header::{self, ETag, EntityTag, IfNoneMatch};
use actix_web::web::{ServiceConfig, resource};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use sha2::{Digest, Sha256};

/// Nothing inline, nothing from outside, and no string that becomes markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const PAGE: &str = "/web/index.html";

struct Asset {
    path: &'static str,
    media_type: &'static str,
    content: &'static [u8],
}

/// Every file of `web/`, as `build.rs` found them.
const ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Adds the routes of the card table.
pub fn configure(cfg: &mut ServiceConfig) {
    for asset in ASSETS {
        let tag = EntityTag::new_strong(hex::encode(&Sha256::digest(asset.content)[..16]));
        let serve = move |request: HttpRequest| ready(respond(&request, asset, &tag));
        cfg.service(resource(if asset.path == PAGE { "/" } else { asset.path }).get(serve.clone()).head(serve));
    }
}

fn respond(request: &HttpRequest, asset: &Asset, tag: &EntityTag) -> HttpResponse {
    let cached = match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|held| held.weak_eq(tag)),
        None => false,
    };
    let mut response = if cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response
        .insert_header(ETag(tag.clone()))
        // A browser asks each time, so that it never mixes the files of two releases.
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .insert_header((header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY))
        .insert_header((header::REFERRER_POLICY, "no-referrer"));
    if cached { response.finish() } else { response.content_type(asset.media_type).body(asset.content) }
}
