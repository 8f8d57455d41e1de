//! Reshapes the derived schemas into the plain objects that client generators handle well.

use schnapps_engine::{Effort, WINNING_POINTS};
use serde_json::{Map, Value, json};

use super::{reference, values_mut};
use crate::http::routes::analysis::MOST_SAMPLES;

pub fn complete(schemas: &mut Value) {
    let derived = schemas.clone();
    name_events(schemas, &derived);
    for (name, schema) in schemas.as_object_mut().into_iter().flatten() {
        if schema.get("allOf").is_some() {
            *schema = flattened(schema, &derived);
        }
        // Only requests refuse unknown keys. An answer always has all of its keys, null or not.
        if let Some(properties) = schema.get("properties").and_then(Value::as_object)
            && schema.get("additionalProperties").is_none()
            && name != "Problem"
        {
            schema["required"] = properties.keys().cloned().collect();
        }
    }
    for flattened_away in ["EventKind", "GameState", "MatchRecord"] {
        schemas.as_object_mut().and_then(|schemas| schemas.remove(flattened_away));
    }
    // A generated client would send these defaults, and so override those of a later server.
    for option in values_mut(&mut schemas["Settings"]["properties"]).filter_map(Value::as_object_mut) {
        option.remove("default");
    }
    bound(&mut schemas["Position"]["properties"]["points"]["items"], 0, (WINNING_POINTS - 1).into());
    bound(&mut schemas["AnalysisRequest"]["properties"]["samples"], Effort::MIN_SAMPLES, MOST_SAMPLES);
}

fn bound(schema: &mut Value, minimum: u32, maximum: u32) {
    schema["minimum"] = minimum.into();
    schema["maximum"] = maximum.into();
}

/// Makes `Event` a choice between named schemas, such as `TrickWonEvent`, told apart by `type`.
fn name_events(schemas: &mut Value, derived: &Value) {
    let (mut choices, mut mapping) = (Vec::new(), Map::new());
    for kind in derived["EventKind"]["oneOf"].as_array().into_iter().flatten() {
        let with_version = json!({"description": kind["description"], "allOf": [kind, derived["Event"]["allOf"][1]]});
        let event = flattened(&with_version, derived);
        let tag = event["properties"]["type"]["enum"][0].as_str().expect("an event has a type").to_owned();
        let name = tag.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>() + "Event";
        choices.push(reference(&name));
        mapping.insert(tag, reference(&name)["$ref"].take());
        schemas[name] = event;
    }
    schemas["Event"] = json!({
        "description": derived["Event"]["description"],
        "oneOf": choices,
        "discriminator": {"propertyName": "type", "mapping": mapping},
    });
}

/// One object with the properties of all the parts of an `allOf`.
fn flattened(schema: &Value, derived: &Value) -> Value {
    json!({"type": "object", "description": schema["description"], "properties": properties(schema, derived)})
}

fn properties(schema: &Value, derived: &Value) -> Map<String, Value> {
    if let Some((_, name)) = schema["$ref"].as_str().and_then(|path| path.rsplit_once('/')) {
        return properties(&derived[name], derived);
    }
    let parts = schema["allOf"].as_array().into_iter().flatten().flat_map(|part| properties(part, derived));
    parts.chain(schema["properties"].as_object().cloned().unwrap_or_default()).collect()
}
