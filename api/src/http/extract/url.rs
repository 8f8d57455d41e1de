//! What is read from the path and the query, and how long they and the headers may be.

use std::future::{Ready, ready};

use actix_web::body::{EitherBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{Error, FromRequest, HttpRequest};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::http::operation::{Described, Operation, reference};
use crate::http::problem::{Code, Problem};
use crate::store::id::GameId;

const LARGEST_HEADERS: usize = 16 * 1024;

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
        ready(id.map_err(|_| Code::GameNotFound.because("an id is the 32 hex digits that starting the match gave")))
    }
}

impl Described for GameId {
    fn describe(operation: &mut Operation) {
        operation.add_parameter(json!({"name": "id", "in": "path", "required": true,
            "description": "The `id` that starting the match gave.", "schema": reference("GameId")}));
        operation.add_problems(&[Code::GameNotFound, Code::GameDamaged, Code::StoreUnavailable]);
    }
}

/// The `{n}` of a path, from 1.
pub struct DealNumber(pub usize);

impl FromRequest for DealNumber {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let number = request.match_info().query("n").parse().ok().filter(|&number| number > 0);
        ready(number.map(Self).ok_or_else(|| Code::InvalidRequest.because("a deal's number is a whole number from 1")))
    }
}

impl Described for DealNumber {
    fn describe(operation: &mut Operation) {
        operation.add_parameter(json!({"name": "n", "in": "path", "required": true, "example": 1,
            "description": "The number of a finished deal, from 1.",
            "schema": {"type": "integer", "minimum": 1, "maximum": 100}}));
        operation.add_problems(&[Code::InvalidRequest]);
    }
}

/// The `{seed}` of a path.
pub struct PuzzleSeed(pub u64);

impl FromRequest for PuzzleSeed {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let refused = |_| Code::InvalidRequest.because(format!("a seed is a whole number from 0 to {}", u64::MAX));
        ready(request.match_info().query("seed").parse().map(Self).map_err(refused))
    }
}

impl Described for PuzzleSeed {
    fn describe(operation: &mut Operation) {
        operation.add_parameter(json!({"name": "seed", "in": "path", "required": true, "example": 1,
            "description": "Any whole number that fits 64 bits.",
            "schema": {"type": "integer", "format": "int64", "minimum": 0}}));
        operation.add_problems(&[Code::InvalidRequest]);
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

impl<T> Described for Parameters<T> {
    fn describe(operation: &mut Operation) {
        operation.add_problems(&[Code::InvalidRequest]);
    }
}
