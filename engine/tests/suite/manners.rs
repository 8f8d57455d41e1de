//! The levels play as a person would respect: they take a win, give up cheap cards, and play for the match.

use schnapps_engine::*;
use serde_json::{Value, json};

use crate::support::*;

const ABOVE_RANDOM: [Level; 4] = [Level::Beginner, Level::Intermediate, Level::Expert, Level::Master];

fn position(position: Value) -> View {
    Setup::from_json(&position.to_string()).unwrap().into_view(Rules::SNAPS).unwrap()
}

fn choice(level: Level, view: &View) -> Action {
    Strategy::Level(level).choose(view, 0).unwrap()
}

fn wins_at_once(mut deal: Deal, action: Action) -> bool {
    let step = deal.play(action).unwrap();
    deal.table().outcome().is_some_and(|outcome| outcome.winner == step.seat)
}

#[test]
fn a_forty_that_wins_is_called() {
    let view =
        position(json!({"trump": "D", "hand": cards("JD QD KD"), "unseen": cards("KC TC KS"), "points": [45, 48]}));
    assert_eq!(analyse(&view, Effort::default())[0].action, action("marry:QD"));
    assert_eq!(ABOVE_RANDOM.map(|level| choice(level, &view)), [action("marry:QD"); 4]);
}

#[test]
fn a_lead_that_wins_with_its_trick_comes_before_a_cheaper_one_that_wins_later() {
    let view = position(json!({"trump": "H", "hand": cards("AH JC"), "unseen": cards("TH AC"), "points": [45, 41]}));
    let values: Vec<_> = analyse(&view, Effort::default()).iter().map(|entry| (entry.action, entry.value)).collect();
    assert_eq!(values, [(action("AH"), 1.0), (action("JC"), 1.0)]);
    // The lower levels forget cards, so they cannot tell that the ten must fall.
    assert_eq!([Level::Expert, Level::Master].map(|level| choice(level, &view)), [action("AH"); 2]);
}

#[test]
fn no_win_is_put_off() {
    let mut wins = 0;
    for deal in random_deals(60).flatten() {
        if deal.legal_actions().len() > 1 && deal.legal_actions().iter().any(|action| wins_at_once(deal, action)) {
            let view = deal.view(deal.table().turn());
            assert!(ABOVE_RANDOM.into_iter().all(|level| wins_at_once(deal, choice(level, &view))), "{view:?}");
            assert!(wins_at_once(deal, analyse(&view, Effort::new(32, 0).unwrap())[0].action), "{view:?}");
            wins += 1;
        }
    }
    assert!(wins > 50);
}

#[test]
fn of_equal_answers_the_cheapest_is_given_up() {
    let points = |action: Action| action.card().unwrap().points();
    let mut choices = 0;
    for deal in random_deals(60).flatten().filter(|deal| deal.table().face_down() <= 1 && deal.table().led().is_some())
    {
        let view = Setup::from(&deal.view(deal.table().turn())).into_view(deal.table().rules());
        let Ok(view) = view else { continue };
        let values = analyse(&view, Effort::default());
        let equals: Vec<_> =
            values.iter().filter(|entry| entry.value == values[0].value).map(|entry| entry.action).collect();
        if equals.len() > 1 && !wins_at_once(deal, equals[0]) {
            assert!(equals.is_sorted_by_key(|&action| points(action)), "{values:?}");
            assert_eq!([Level::Expert, Level::Master].map(|level| choice(level, &view)), [equals[0]; 2], "{view:?}");
            choices += 1;
        }
    }
    assert!(choices > 50);
}

#[test]
fn a_trick_that_loses_the_deal_gets_the_cheapest_card() {
    let view = hands("KC AC TD AD TS", "JC QC JD QD").led("AH").talon("JH", 3).points(20, 60).deal().view(Seat::First);
    assert_eq!(ABOVE_RANDOM.map(|level| choice(level, &view)), [action("KC"); 4]);
}

#[test]
fn the_only_close_that_can_save_the_match_is_made() {
    let view = position(
        json!({"hand": cards("JC KC AD JH TH"), "unseen": cards("AC KD QH KH AH JS"), "face_up": "JD", "points": [34, 20]}),
    );
    for level in [Level::Expert, Level::Master] {
        assert_ne!(choice(level, &view), Action::CLOSE);
        assert_eq!(choice(level, &view.with_score([2, 1]).unwrap()), Action::CLOSE);
    }
}
