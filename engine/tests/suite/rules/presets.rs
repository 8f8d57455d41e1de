//! The presets, a test for each row of their table. Answers are for `snaps`, `austrian` and `sharp`.

use schnapps_engine::{Seat::*, *};
use serde_json::json;

use super::{fresh, later};
use crate::support::*;

fn refusals(deal: impl Fn(Rules) -> Deal, text: &str) -> [Option<Rule>; 3] {
    let refusal = |deal: Deal| (!deal.legal_actions().contains(action(text))).then(|| broken_rule(deal, text));
    ["snaps", "austrian", "sharp"].map(|name| refusal(deal(name.parse().unwrap())))
}

#[test]
fn exchange_with_one_face_down_card() {
    let refused = Some(Rule::TooLateToExchange);
    assert_eq!(refusals(|rules| later(1).rules(rules).deal(), "exchange"), [refused, None, refused]);
}

#[test]
fn close_with_one_face_down_card() {
    assert_eq!(refusals(|rules| later(1).rules(rules).deal(), "close"), [None, None, Some(Rule::TooLateToClose)]);
    assert_eq!(refusals(|rules| later(3).rules(rules).deal(), "close"), [None; 3]);
}

#[test]
fn exchange_or_marry_before_ones_own_first_trick() {
    for call in ["exchange", "marry:KS"] {
        assert_eq!(refusals(fresh, call), [None, None, Some(Rule::NeedsTrick)]);
        assert_eq!(refusals(|rules| after(fresh(rules), "AC JC"), call), [None; 3]);
    }
    assert_eq!(refusals(fresh, "close"), [None; 3]);
}

#[test]
fn card_led_from_a_marriage() {
    let deal = |rules| later(3).rules(rules).deal();
    assert_eq!(refusals(deal, "marry:QS"), [None, None, Some(Rule::KingLeadsMarriage)]);
    assert_eq!([refusals(deal, "marry:KS"), refusals(deal, "QS")], [[None; 3]; 2]);
}

#[test]
fn what_a_failed_close_pays() {
    for (opponent, paid) in [(40, [1, 2, 2]), (20, [2, 2, 2]), (0, [3, 3, 3])] {
        let failed = |rules| {
            let layout = hands("AC TC KC QC JC", "AD TD KD QD JD").talon("JH", 3).points(4, opponent).rules(rules);
            layout.after("close AC AD TC TD KC KD QC QD JC JD").table().outcome()
        };
        assert_eq!(presets().map(failed), paid.map(|paid| won(Second, paid, Reason::CloseFailed)));
    }
    let made = |rules| later(3).points(45, 40).rules(rules).after("close AC TC").table().outcome();
    assert_eq!(presets().map(made), [won(First, 1, Reason::Reached66); 3]);
}

#[test]
fn closing_can_be_switched_off() {
    assert_eq!(broken_rule(fresh(Rules { closing: false, ..Rules::SNAPS }), "close"), Rule::NoClosing);
}

#[test]
fn a_marriage_can_be_made_to_wait_for_the_next_trick() {
    let rules = Rules { marriage_counts_at_once: false, ..Rules::SNAPS };
    let called = later(3).points(50, 10).rules(rules).after("marry:KS");
    assert_eq!((called.table().points(), called.table().pending()), ([50, 10], [20, 0]));
    assert_eq!(after(called, "AS").table().outcome(), None);
    assert_eq!(after(called, "JD").table().outcome(), won(First, 2, Reason::Reached66));
}

#[test]
fn a_preset_is_a_named_set_of_switches() {
    let read = |value| serde_json::from_value::<Rules>(value);
    assert_eq!(Rules::default(), Rules::SNAPS);
    assert_eq!(to_value(read(json!({"late_exchange": true, "failed_close_pays_two": true})).unwrap()), "austrian");
    for rules in all_rules() {
        assert_eq!(read(to_value(rules)).unwrap(), rules);
    }
    assert_refused(read(json!({"late_exchang": true})), "unknown field `late_exchang`, expected one of");
    assert_refused(read(json!("viennese")), "snaps, austrian or sharp");
    assert_refused(read(json!(3)), "an object of rule switches");
}
