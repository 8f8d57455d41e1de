//! The card table: the files of `web/`, compiled in.

use std::future::ready;

use actix_web::http::header::{self, ETag, EntityTag, IfNoneMatch};
use actix_web::web::{ServiceConfig, resource};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use sha2::{Digest, Sha256};

/// Nothing inline, nothing from outside, and no string that becomes markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const PAGE: &str = include_str!("../../web/index.html");

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$((concat!("/web/", $name), include_str!(concat!("../../web/", $name)))),*] };
}

/// Each path with its content. A browser test fails if a file of `web/` is missing here.
const FILES: &[(&str, &str)] = files![
    "art/common.svg",
    "art/french.svg",
    "art/german.svg",
    "css/cards.css",
    "css/coach.css",
    "css/controls.css",
    "css/lobby.css",
    "css/page.css",
    "css/panels.css",
    "css/scores.css",
    "css/table.css",
    "favicon.svg",
    "js/api.js",
    "js/art.js",
    "js/cards.js",
    "js/choices.js",
    "js/dialogs.js",
    "js/dom.js",
    "js/felt.js",
    "js/hand.js",
    "js/language.js",
    "js/main.js",
    "js/match.js",
    "js/motion.js",
    "js/result.js",
    "js/review.js",
    "js/rules-page.js",
    "js/scene.js",
    "js/storage.js",
    "js/table.js",
    "js/types.js",
    "js/words/de.js",
    "js/words/en.js",
    "js/words/hr.js",
];

/// Adds the routes of the card table.
pub fn configure(cfg: &mut ServiceConfig) {
    for &(path, content) in [("/", PAGE)].iter().chain(FILES) {
        let tag = EntityTag::new_strong(hex::encode(&Sha256::digest(content)[..16]));
        let serve = move |request: HttpRequest| ready(respond(&request, path, content, &tag));
        cfg.service(resource(path).get(serve.clone()).head(serve));
    }
}

fn respond(request: &HttpRequest, path: &str, content: &'static str, tag: &EntityTag) -> HttpResponse {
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
    if cached { response.finish() } else { response.content_type(media_type(path)).body(content) }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
