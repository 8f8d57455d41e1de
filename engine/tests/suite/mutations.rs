//! The checks of the fuzz targets, on seeded mutations of their seeds.

#[path = "../../../fuzz/src/lib.rs"]
mod checks;

use schnapps_engine::{ActionSet, CardSet, Dice};
use serde_json::{Value, json};

fn files_in(directory: &str) -> Vec<String> {
    let entries = std::fs::read_dir(format!("{}/{directory}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut texts: Vec<_> = entries.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    texts.sort();
    texts
}

/// Inserts, replaces, removes or repeats characters.
fn mutate_text(text: &str, dice: &mut Dice) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let start = dice.below(chars.len() + 1);
    let end = (start + dice.below(3)).min(chars.len());
    let new = match dice.below(3) {
        0 => Vec::new(),
        1 => chars[start..end].repeat(2),
        _ => Vec::from_iter(dice.pick("ATKQJCDHSatkqj0149:- \t\n\0\"\\,[]{}♥♠é\u{fe0f}\u{feff}".chars())),
    };
    chars.splice(start..end, new);
    chars.into_iter().collect()
}

/// Replaces one byte, mostly with one that could be a card, an action or a length.
fn mutate_bytes(mut bytes: Vec<u8>, dice: &mut Dice) -> String {
    let (place, bound) = (dice.below(bytes.len()), [2, 32, 256][dice.below(3)]);
    bytes[place] = dice.below(bound) as u8;
    hex::encode(bytes)
}

/// Changes one value, mostly to another of its kind, so that the text gets past the JSON parser.
fn mutate_json(value: &mut Value, dice: &mut Dice) {
    let descend = dice.below(6) > 0;
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let key = dice.pick(fields.keys()).unwrap().clone();
            if descend { mutate_json(&mut fields[&key], dice) } else { drop(fields.remove(&key)) }
        }
        Value::Array(items) if !items.is_empty() => {
            let (one, other) = (dice.below(items.len()), dice.below(items.len()));
            match dice.below(7) {
                0 => drop(items.remove(one)),
                1 => items.insert(one, items[other].clone()),
                2 => items.swap(one, other),
                3 => items.truncate(one),
                _ => mutate_json(&mut items[one], dice),
            }
        }
        Value::Bool(flag) if descend => *flag = !*flag,
        Value::Number(_) if descend => {
            let bound = [4, 12, 70, 300][dice.below(4)];
            *value = json!(dice.below(bound));
        }
        Value::String(text) if descend && text.len() == 2 => *value = json!(dice.pick(CardSet::ALL.iter())),
        Value::String(text) if descend && text.contains(':') => *value = json!(dice.pick(ActionSet::ALL.iter())),
        _ => {
            let card = dice.pick(CardSet::ALL.iter());
            let odd =
                json!([null, -1, u64::MAX, 1e300, "", "you", "opponent", "sharp", "close", card, [card], [0, 0], {}]);
            *value = dice.pick(odd.as_array().unwrap().iter()).unwrap().clone();
        }
    }
}

fn survives(check: fn(&str) -> bool, seeds: &[String], rounds: usize) {
    assert!(seeds.iter().all(|seed| check(seed)), "a seed is refused");
    let (dice, mut accepted) = (&mut Dice::new(0), 0);
    for seed in seeds.iter().cycle().take(rounds) {
        let mut text = seed.clone();
        for _ in 0..=dice.below(3) {
            text = match serde_json::from_str::<Value>(&text) {
                Ok(mut value) if dice.below(5) > 0 => {
                    mutate_json(&mut value, dice);
                    value.to_string()
                }
                _ => match hex::decode(text.trim()) {
                    Ok(bytes) if bytes.len() > 8 => mutate_bytes(bytes, dice),
                    _ => mutate_text(&text, dice),
                },
            };
        }
        let outcome = std::panic::catch_unwind(|| check(&text));
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("the check failed on {text:?}")));
    }
    assert!((rounds / 50..rounds / 2).contains(&accepted), "{accepted} of {rounds} mutations were accepted");
}

#[test]
fn notation() {
    survives(checks::notation, &files_in("../fuzz/seeds/notation"), 50_000);
}

#[test]
fn positions() {
    survives(checks::position, &files_in("../fuzz/seeds/position"), 10_000);
}

#[test]
fn texts() {
    survives(checks::text, &files_in("../fuzz/seeds/text"), 20_000);
}

#[test]
fn records() {
    survives(checks::record, &[files_in("../fuzz/seeds/record"), files_in("tests/fixtures")].concat(), 10_000);
}
