//! The OpenAPI document: derived from the handlers and their types, then completed.

mod operations;
mod schemas;

use serde_json::{Value, json};
use utoipa::OpenApi;

use crate::http::problem::Problem;
use crate::http::routes::{self, analysis, coach, games};

const INTRODUCTION: &str = "\
Play Schnapps (Šnaps, Schnapsen) against the computer.

1. Start a match with `POST /v1/games`. Its `id` is the only key to the game; Swagger UI fills it in for you.
2. Send one of its `legal_actions` to `POST /v1/games/{id}/actions`. The answer holds the computer's replies.
3. Repeat until `status` is `finished`.

A card is a rank (`A T K Q J`) and a suit (`C D H S`), as in `TH`. Input also takes any letter case, `10H`, `10♥`, \
and a bare card for `play:`.

Every error is `application/problem+json` with a stable `code`. After a 503 or a lost connection, resend the request \
with the same `Idempotency-Key`: it is played once. Later releases may add keys, event types and codes.";

#[derive(OpenApi)]
#[openapi(
    info(title = "Schnapps", description = INTRODUCTION),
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
        routes::monitoring::get_health,
        routes::monitoring::get_metrics,
    ),
    components(schemas(Problem)),
    tags(
        (name = "games", description = "Matches against the computer"),
        (name = "coach", description = "Hints, taking back and reviews"),
        (name = "analysis", description = "Positions from a table or a book"),
        (name = "operations", description = "For whoever runs the server"),
    )
)]
struct Derived;

/// The document of a server that does or does not ask for an API key.
pub fn document(needs_key: bool) -> Value {
    let mut document = json!(Derived::openapi());
    unwrap_lines(&mut document["paths"]);
    unwrap_lines(&mut document["components"]);
    schemas::complete(&mut document["components"]["schemas"]);
    operations::complete(&mut document["paths"], needs_key);
    document["components"]["securitySchemes"] = json!({"ApiKey": {
        "type": "http",
        "scheme": "bearer",
        "description": "The key of a server that was started with `--api-key`. The header `X-API-Key` works too.",
    }});
    document
}

/// Descriptions come from doc comments, whose line breaks Swagger UI would keep.
fn unwrap_lines(value: &mut Value) {
    match value {
        Value::String(text) => *text = text.replace('\n', " "),
        Value::Array(items) => items.iter_mut().for_each(unwrap_lines),
        Value::Object(entries) => entries.values_mut().for_each(unwrap_lines),
        _ => {}
    }
}

fn reference(schema: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{schema}")})
}

/// The values of a JSON object.
fn values_mut(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|entries| entries.values_mut())
}
