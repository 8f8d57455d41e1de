//! What every route shares: reading a request, who may ask, and what is recorded.

mod access;
mod assets;
mod body;
mod extract;
mod observe;
pub mod openapi;
pub mod problem;
mod routes;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::from_fn;
use actix_web::web::Data;
use actix_web::{App, Error};

pub use access::{Access, AccessArgs, Client, guard};
pub use body::Body;
pub use extract::{Key, LONGEST_KEY, NoParameters, Parameters};

use crate::service::games::Games;
use crate::service::metrics::Metrics;

pub fn app(
    games: Data<Games>,
    access: Data<Access>,
    metrics: Data<Metrics>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = Error,
        InitError = (),
    >,
> {
    // The last `wrap` is outermost. Refusals are made inside CORS, so that a page can read them.
    App::new()
        .configure(|cfg| crate::http::routes::configure(cfg, access.needs_key()))
        .configure(crate::http::assets::configure)
        .wrap(from_fn(extract::limit_headers))
        .wrap(access.cors())
        .wrap(from_fn(observe::observe))
        .app_data(games)
        .app_data(access)
        .app_data(metrics)
}
