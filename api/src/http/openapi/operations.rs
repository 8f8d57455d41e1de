//! What the operations share: the id, the idempotency key, security, problems and examples.

use serde_json::{Value, json};

use super::{reference, values_mut};
use crate::http::LONGEST_KEY;
use crate::http::problem::{Code, MEDIA_TYPE};

const UUID_V4: &str = "^[0-9a-fA-F]{8}-[0-9a-fA-F]{4}-4[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}$";

pub fn complete(paths: &mut Value, needs_key: bool) {
    let mut links = json!({});
    for (path, item) in paths.as_object_mut().into_iter().flatten() {
        for operation in values_mut(item) {
            let name = operation["operationId"].as_str().unwrap_or_default().to_owned();
            let mut parameters = Vec::new();
            if path.contains("{id}") {
                let description = "The `id` that starting the match gave.";
                parameters.push(json!({"name": "id", "in": "path", "required": true, "description": description,
                    "schema": reference("GameId")}));
                links[&name] = json!({"operationId": name, "parameters": {"id": "$response.body#/id"}});
            }
            parameters.extend(operation["parameters"].as_array().cloned().unwrap_or_default());
            parameters.extend(idempotency_key(&name));
            operation["parameters"] = parameters.into();
            if path.starts_with("/v1/") {
                operation["security"] = if needs_key { json!([{"ApiKey": []}]) } else { json!([{}, {"ApiKey": []}]) };
            }
            for code in problems(path, &name, operation.get("requestBody").is_some()) {
                add_problem(&mut operation["responses"], code);
            }
            if let Some(body) = operation.pointer_mut("/requestBody/content/application~1json") {
                // An optional body may be absent, but not null.
                if let Some(schema) = body.pointer_mut("/schema/oneOf/0").map(Value::take) {
                    body["schema"] = schema;
                }
                body["examples"] = examples(&name);
            }
        }
    }
    paths["/v1/games"]["post"]["responses"]["201"]["links"] = links;
}

fn idempotency_key(operation: &str) -> Option<Value> {
    let (what, schema) = match operation {
        "start_game" => {
            ("A new random UUID (version 4)", json!({"type": "string", "format": "uuid", "pattern": UUID_V4}))
        }
        "take_action" | "undo" => (
            "Any short text that is new to this game",
            json!({"type": "string", "minLength": 1, "maxLength": LONGEST_KEY}),
        ),
        _ => return None,
    };
    let description = format!("{what}. A request repeated with it gets its first answer, and is played once.");
    Some(json!({"name": "Idempotency-Key", "in": "header", "description": description, "schema": schema}))
}

fn problems(path: &str, operation: &str, has_body: bool) -> Vec<Code> {
    use Code::*;
    let own: &[Code] = match operation {
        "start_game" => &[InvalidKey, KeyReused, RateLimited, Overloaded],
        "take_action" => &[StaleVersion, GameFinished, IllegalAction, InvalidKey, KeyReused, Overloaded],
        "undo" => &[StaleVersion, GameFinished, NothingToUndo, TooManyUndos, InvalidKey, KeyReused],
        "get_hint" => &[StaleVersion, GameFinished, RateLimited, Overloaded],
        "get_review" => &[NoFinishedDeal, RateLimited, Overloaded],
        "analyse" => &[InvalidPosition, RateLimited, Overloaded],
        _ => &[],
    };
    let groups: [(bool, &[Code]); 6] = [
        (true, own),
        (path.contains("{id}"), &[GameNotFound, GameDamaged]),
        (path.starts_with("/v1/games") || path == "/health", &[StoreUnavailable]),
        (path.starts_with("/v1/"), &[Unauthorized, InvalidRequest]),
        (has_body, &[MalformedJson, RequestTimeout, BodyTooLarge, NestedTooDeeply]),
        (true, &[HeadersTooLarge]),
    ];
    groups.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, codes)| codes).copied().collect()
}

fn add_problem(responses: &mut Value, code: Code) {
    let (status, name, title) = code.parts();
    let response = &mut responses[status.to_string()];
    let earlier = response["description"].as_str().unwrap_or_default();
    response["description"] = format!("{earlier}- `{name}`: {title}.\n").into();
    response["content"][MEDIA_TYPE]["schema"] = reference("Problem");
    if matches!(status, 429 | 503) {
        let seconds = json!({"description": "Seconds to wait before resending.", "schema": {"type": "integer"}});
        response["headers"]["Retry-After"] = seconds;
    }
}

/// Swagger UI offers them in the order of their names, and the first ones make one game.
fn examples(operation: &str) -> Value {
    match operation {
        "start_game" => json!({
            "fixed_cards": {"summary": "Fixed cards, which the other examples fit",
                "value": {"level": "expert", "first": "you", "seed": 42}},
            "fresh_cards": {"summary": "A secret shuffle, with the defaults", "value": {}},
            "long_match": {"summary": "A long Austrian match against the master",
                "value": {"level": "master", "target": 9, "rules": "austrian"}},
        }),
        "take_action" => json!({
            "card": {"summary": "Play a card: put in one of `legal_actions`", "value": {"action": "play:JC"}},
            "close": {"summary": "Close, if the game is still at version 1", "value": {"action": "close", "version": 1}},
        }),
        "analyse" => json!({
            "endgame": {"summary": "One face-down card: exact values", "value": {"rules": "austrian", "position": {
                "hand": ["AH", "KH", "TS", "QC", "JD"], "unseen": ["TH", "QH", "AS", "KS", "TC", "AD"],
                "known": ["TH"], "face_up": "JH", "points": [25, 14]}}},
            "opening": {"summary": "The first lead: sampled values", "value": {"samples": 256, "position": {
                "hand": ["JC", "KC", "QD", "JS", "KS"], "face_up": "QH",
                "unseen": ["QC", "TC", "AC", "JD", "KD", "TD", "AD", "JH", "KH", "TH", "AH", "QS", "TS", "AS"]}}},
        }),
        _ => json!({"any_version": {"summary": "Whatever version the game has", "value": {}}}),
    }
}
