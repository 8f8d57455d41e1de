//! The last stop of every answer: errors get their one form, and the request is counted and logged.

use std::time::Instant;

use actix_web::body::{EitherBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderValue};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, ResponseError};

use crate::http::problem::{Code, MEDIA_TYPE, Problem};
use crate::service::metrics::{Metrics, RequestLabels};
use crate::store::id::GameId;

pub async fn observe<B: MessageBody>(
    metrics: Data<Metrics>,
    request: ServiceRequest,
    next: Next<B>,
) -> Result<ServiceResponse<EitherBody<B>>, Error> {
    let start = Instant::now();
    let mut response = with_problem_body(next.call(request).await?);
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    let (request, seconds) = (response.request(), start.elapsed().as_secs_f64());

    // The pattern stands in for the path, which holds the game's id and whatever else was typed.
    let route = request.match_pattern().unwrap_or_else(|| "unknown".to_owned());
    let labels = RequestLabels { method: method_name(request.method()), route, status: response.status().as_u16() };
    metrics.requests.get_or_create(&labels).inc();
    metrics.request_seconds.get_or_create(&labels).observe(seconds);
    tracing::debug!(
        method = labels.method,
        route = labels.route,
        status = labels.status,
        code = response.response().error().and_then(Error::as_error).map(Problem::code),
        game = request.match_info().get("id").and_then(|id| id.parse::<GameId>().ok()).map(tracing::field::debug),
        seconds,
        "request"
    );
    Ok(response)
}

fn method_name(method: &Method) -> &'static str {
    let known = ["GET", "POST", "DELETE", "OPTIONS", "HEAD"];
    known.into_iter().find(|&name| name == method.as_str()).unwrap_or("other")
}

/// Turns the errors that the router and the libraries make into problems too.
fn with_problem_body<B>(response: ServiceResponse<B>) -> ServiceResponse<EitherBody<B>> {
    let status = response.status();
    if status.as_u16() < 400 || response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == MEDIA_TYPE) {
        return response.map_into_left_body();
    }
    let problem = match status {
        StatusCode::NOT_FOUND => Code::NotFound.because("no route has this path: /docs/ lists them"),
        StatusCode::METHOD_NOT_ALLOWED => Code::MethodNotAllowed.because("the Allow header lists this route's methods"),
        _ if status.is_server_error() => Code::Internal.because(status),
        _ => Code::BadRequest.because(response.response().error().map_or(status.to_string(), Error::to_string)),
    };
    let mut replacement = problem.error_response();
    for (name, value) in response.headers() {
        if name != header::CONTENT_TYPE && name != header::CONTENT_LENGTH {
            replacement.headers_mut().append(name.clone(), value.clone());
        }
    }
    response.into_response(replacement).map_into_right_body()
}
