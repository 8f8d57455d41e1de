//! What is read from the path, the query and the headers.

use std::future::{Ready, ready};

use actix_web::body::{EitherBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{Error, FromRequest, HttpRequest};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use uuid::{Uuid, Variant, Version};

use crate::http::problem::{Code, Problem};
use crate::store::id::{GameId, KeyHash, StartKey, TurnKey};

const LARGEST_HEADERS: usize = 16 * 1024;
pub const LONGEST_KEY: usize = 255;

pub async fn limit_headers<B: MessageBody>(
    request: ServiceRequest,
    next: Next<B>,
) -> Result<ServiceResponse<EitherBody<B>>, Error> {
    let headers: usize = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len()).sum();
    if request.path().len() + request.query_string().len() + headers > LARGEST_HEADERS {
        let detail = format!("the URL and the headers may have {LARGEST_HEADERS} bytes at most");
        return Ok(request.error_response(Code::HeadersTooLarge.because(detail)).map_into_right_body());
    }
    Ok(next.call(request).await?.map_into_left_body())
}

impl FromRequest for GameId {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let id = request.match_info().query("id").parse();
        ready(id.map_err(|_| Code::GameNotFound.because("an id is the 32 hex digits that POST /v1/games gave")))
    }
}

/// The query string.
pub struct Parameters<T>(pub T);

/// Refuses options in the query of a route that takes them in the body, where they would be ignored.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoParameters {}

impl<T: DeserializeOwned> FromRequest for Parameters<T> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let query = serde_urlencoded::Deserializer::new(url::form_urlencoded::parse(request.query_string().as_bytes()));
        let refused = |error| Code::InvalidRequest.because(format!("in the query, {error}"));
        ready(serde_path_to_error::deserialize(query).map(Self).map_err(refused))
    }
}

/// The `Idempotency-Key`, if there is one.
pub struct Key<Hash>(pub Option<Hash>);

fn key_header(request: &HttpRequest) -> Result<Option<&[u8]>, Problem> {
    let mut values = request.headers().get_all("idempotency-key");
    match (values.next(), values.next()) {
        (key, None) => Ok(key.map(|key| key.as_bytes())),
        _ => Err(Code::InvalidKey.because("send one Idempotency-Key, not several")),
    }
}

impl FromRequest for Key<TurnKey> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let hash = |key: &[u8]| match key.len() {
            1..=LONGEST_KEY => Ok(KeyHash::of(key)),
            length => Err(Code::InvalidKey.because(format!("a key has 1 to {LONGEST_KEY} bytes, not {length}"))),
        };
        ready(key_header(request).and_then(|key| key.map(hash).transpose()).map(Self))
    }
}

impl FromRequest for Key<StartKey> {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let hash = |key: &[u8]| {
            // The IETF draft of this header puts the key in quotes.
            let key = key.strip_prefix(b"\"").and_then(|key| key.strip_suffix(b"\"")).unwrap_or(key);
            let is_random =
                |id: &Uuid| id.get_version() == Some(Version::Random) && id.get_variant() == Variant::RFC4122;
            let uuid = Uuid::try_parse_ascii(key).ok().filter(is_random).ok_or_else(|| {
                Code::InvalidKey
                    .because("a key that starts a game leads to its id, so it must be a random UUID (version 4)")
            })?;
            Ok(KeyHash::of(uuid.as_bytes()))
        };
        ready(key_header(request).and_then(|key| key.map(hash).transpose()).map(Self))
    }
}
