//! The OpenAPI document.

use serde_json::Value;
use utoipa::OpenApi;

use crate::routes::{analysis, coach, games, operations};

#[derive(OpenApi)]
#[openapi(
    info(title = "Schnapps"),
    paths(
        games::start_game,
        games::get_game,
        games::take_action,
        games::get_record,
        games::delete_game,
        coach::get_hint,
        coach::undo,
        coach::get_review,
        analysis::analyse,
        operations::get_health,
        operations::get_metrics,
    ),
    components(schemas(crate::problem::Problem))
)]
struct Derived;

/// The document of a server that does or does not ask for an API key.
pub fn document(_needs_key: bool) -> Value {
    serde_json::to_value(Derived::openapi()).expect("the document is JSON")
}
