//! Reshapes the derived schemas into the plain objects that client generators handle well.

use schnapps_engine::{LONGEST_MATCH, WINNING_POINTS};
use serde_json::{Map, Value, json};

use crate::http::operation::reference;

pub fn complete(schemas: &mut Value) {
    let derived = schemas.clone();
    name_events(schemas, &derived);
    let switches = open_switches(schemas);
    for (name, schema) in schemas.as_object_mut().into_iter().flatten() {
        if schema.get("allOf").is_some() {
            *schema = flattened(schema, &derived);
        }
        // Only requests refuse unknown keys.
        let is_request = schema["additionalProperties"] == false;
        let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) else { continue };
        for (key, property) in properties.iter_mut() {
            simplify(property);
            if is_request && key == "score" {
                property["items"] =
                    json!({"type": "integer", "format": "int32", "minimum": 1, "maximum": LONGEST_MATCH});
            }
            if is_request && property["$ref"] == reference("Rules")["$ref"] {
                property["propertyNames"] = json!({"enum": switches});
            }
        }
        if !is_request {
            // An answer always has all of its keys, null or not, and that of a later server may have more.
            if !["Problem", "Explanation"].contains(&name.as_str()) {
                schema["required"] = properties.keys().cloned().collect();
            }
            schema["additionalProperties"] = true.into();
        }
    }
    for flattened_away in ["EventKind", "GameState", "MatchRecord", "MatchSummary"] {
        let removed = schemas.as_object_mut().and_then(|schemas| schemas.remove(flattened_away));
        assert!(removed.is_some(), "the schemas have no {flattened_away}");
    }
    part(schemas, "/Position/properties/points/items")["maximum"] = (WINNING_POINTS - 1 + 40).into();
}

/// A part of the derived schemas that is changed by name, and so must be there.
fn part<'a>(schemas: &'a mut Value, pointer: &str) -> &'a mut Value {
    schemas.pointer_mut(pointer).unwrap_or_else(|| panic!("the schemas have no {pointer}"))
}

/// Answers have rules too, where a later server may name more switches. Gives those that a request may name.
fn open_switches(schemas: &mut Value) -> Vec<String> {
    *part(schemas, "/Rules/oneOf/1/additionalProperties") = true.into();
    part(schemas, "/Rules/oneOf/1/properties").as_object().into_iter().flat_map(Map::keys).cloned().collect()
}

fn simplify(property: &mut Value) {
    let Some(property) = property.as_object_mut() else { return };
    // A generated client would send a default, and so override that of a later server. Some
    // generators also make a key with a default a required one.
    property.remove("default");
    // Generators give 32 bits to a format that OpenAPI does not define, and cannot write this one's maximum.
    if property.get("format").is_some_and(|format| format == "uint64") {
        property.insert("format".to_owned(), "int64".into());
        property.remove("maximum");
    }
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
    let mut unknown = flattened(&derived["Event"]["allOf"][1], derived);
    unknown["description"] = "An event of a type that a later server has added. Pass over it.".into();
    unknown["properties"]["type"] = json!({"type": "string", "not": {"enum": mapping.keys().collect::<Vec<_>>()}});
    schemas["UnknownEvent"] = unknown;
    // It is last, since some clients take the first choice whose keys are there.
    choices.push(reference("UnknownEvent"));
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
