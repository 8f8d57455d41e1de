//! Tricks.

use schnapps_engine::{Seat::*, *};

use super::{DEALER, fresh};
use crate::support::*;

fn winner(trick: &str) -> Seat {
    let deal = after(fresh(Rules::SNAPS), trick);
    deal.view(First).tricks().next().unwrap().winner
}

#[test]
fn the_stronger_card_of_the_suit_led_takes_the_trick() {
    assert_eq!([winner("AC TC"), winner("KS AS"), winner("JH QH")], [First, Second, Second]);
    assert_eq!([winner("QS TC"), winner("JH AS")], [First, First]);
}

#[test]
fn a_trump_takes_another_suit() {
    assert_eq!(winner("AC QH"), Second);
}

#[test]
fn the_winner_scores_both_cards_draws_first_and_leads_next() {
    for (trick, winner, points) in [("AC TC", First, [21, 0]), ("KS AS", Second, [0, 15])] {
        let deal = after(fresh(Rules::SNAPS), trick);
        assert_eq!((deal.table().points(), deal.table().turn(), deal.table().led()), (points, winner, None));
        assert!(deal.hand(winner).contains(card("KH")) && deal.hand(winner.other()).contains(card("TH")));
    }
}

#[test]
fn any_card_may_answer_while_the_talon_is_open() {
    assert_eq!(after(fresh(Rules::SNAPS), "KS").legal_actions(), actions(DEALER));
    let last = hands(DEALER, "AC QS JH TD").led("KS").talon("AH", 1).deal();
    assert_eq!(last.legal_actions(), actions(DEALER));
}

/// The leader plays KS to this hand, once with the talon closed and once with it used up.
fn strict(answering: &str) -> [Deal; 2] {
    let layout = || hands("KS AD TD KD QD", answering);
    [layout().talon("AH", 3).after("close KS"), layout().after("KS")]
}

#[test]
fn a_strict_answer_is_a_stronger_card_of_the_suit_led() {
    for deal in strict("AS TS JS JH AC") {
        assert_eq!(deal.legal_actions(), actions("AS TS"));
        assert_eq!(["JS", "JH", "AC"].map(|card| broken_rule(deal, card)), [Rule::MustBeat; 3]);
    }
}

#[test]
fn or_else_any_card_of_that_suit() {
    for deal in strict("QS JS TH JH AC") {
        assert_eq!(deal.legal_actions(), actions("QS JS"));
        assert_eq!(["TH", "AC"].map(|card| broken_rule(deal, card)), [Rule::MustFollowSuit; 2]);
    }
}

#[test]
fn or_else_a_trump() {
    for deal in strict("TH JH AC TC JD") {
        assert_eq!(deal.legal_actions(), actions("TH JH"));
        assert_eq!(broken_rule(deal, "AC"), Rule::MustTrump);
    }
}

#[test]
fn or_else_any_card() {
    for deal in strict("AC TC KC QC JD") {
        assert_eq!(deal.legal_actions(), actions("AC TC KC QC JD"));
    }
}

#[test]
fn a_trump_lead_must_be_beaten_too() {
    assert_eq!(hands("TH JH AC", "JD QD").led("KH").deal().legal_actions(), actions("TH"));
}

#[test]
fn only_a_card_in_the_hand_can_be_played() {
    for card in ["TC", "KH", "AH"] {
        assert_eq!(broken_rule(fresh(Rules::SNAPS), card), Rule::CardNotInHand);
    }
}
