//! Endgame problems from Martin Tompa's Schnapsen Log, where a copy lies beside the checkout.

use std::io::Write;

use schnapps_engine::{Action, Effort, Level, Rules, Setup, Strategy, analyse};
use serde::Deserialize;

#[derive(Deserialize)]
struct Problem {
    id: String,
    position: Setup,
    best: Vec<Action>,
    value: f64,
}

#[test]
fn published_endgames_have_their_values() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/endgames.json");
    let Ok(text) = std::fs::read_to_string(path) else {
        // Written directly, as the test runner hides what a passing test prints.
        writeln!(std::io::stderr(), "skipped the published endgames: ../shared/endgames.json is absent").unwrap();
        return;
    };
    let problems: Vec<Problem> = serde_json::from_str(&text).unwrap();
    assert!(!problems.is_empty());
    for Problem { id, position, best, value } in problems {
        let view = position.into_view(Rules::AUSTRIAN).unwrap();
        let values = analyse(&view, Effort::default());
        let reaches = |action| values.iter().any(|entry| entry.action == action && (entry.value - value).abs() < 1e-3);
        assert!(values.iter().all(|entry| entry.exact && entry.margin == 0.0), "{id}");
        assert!(reaches(values[0].action), "{id}: {values:?}");
        assert!(best.iter().copied().all(reaches), "{id}: {values:?}");
        for level in [Level::Expert, Level::Master] {
            assert!(reaches(Strategy::Level(level).choose(&view, 0).unwrap()), "{id}: {level}");
        }
    }
}
