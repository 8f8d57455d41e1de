//! What the player on lead may do before leading.

use schnapps_engine::{Seat::*, *};

use super::{DEALER, LEADER, fresh, later};
use crate::support::*;

#[test]
fn the_jack_of_trumps_is_exchanged_for_the_face_up_card() {
    let deal = after(fresh(Rules::SNAPS), "exchange");
    assert_eq!(deal.hand(First), set("AC KS QS AH TD"));
    assert_eq!((deal.table().face_up(), deal.table().face_down(), deal.table().turn()), (Some(card("JH")), 9, First));
    assert_eq!(broken_rule(deal, "exchange"), Rule::NeedsTrumpJack);
    assert_eq!(broken_rule(hands(DEALER, LEADER).talon("AH", 3).deal(), "exchange"), Rule::NeedsTrumpJack);
}

#[test]
fn there_is_no_exchange_once_the_talon_is_closed_or_used_up() {
    assert_eq!(broken_rule(later(3).after("close"), "exchange"), Rule::TalonClosed);
    assert_eq!(broken_rule(hands(LEADER, DEALER).deal(), "exchange"), Rule::TalonUsedUp);
}

#[test]
fn there_is_no_exchange_with_one_face_down_card() {
    assert!(later(3).deal().legal_actions().contains(Action::EXCHANGE));
    assert_eq!(broken_rule(later(1).deal(), "exchange"), Rule::TooLateToExchange);
}

#[test]
fn the_talon_may_be_closed_while_it_has_a_face_down_card() {
    for face_down in [9, 7, 5, 3, 1] {
        assert_eq!(later(face_down).after("close").table().closing().unwrap().by, First);
    }
    assert_eq!(broken_rule(hands(LEADER, DEALER).deal(), "close"), Rule::TalonUsedUp);
}

#[test]
fn after_a_close_nobody_draws_and_the_strict_rules_apply_at_once() {
    let led = after(fresh(Rules::SNAPS), "close AC");
    assert_eq!(led.legal_actions(), actions("TC JC"));
    let deal = after(led, "JC");
    assert_eq!([deal.hand(First), deal.hand(Second)], [set("KS QS JH TD"), set("TC AS QH JD")]);
    assert_eq!((deal.table().face_up(), deal.table().face_down()), (Some(card("AH")), 9));
}

#[test]
fn a_marriage_shows_king_and_queen_and_leads_either() {
    for (call, led, kept) in [("marry:KS", "KS", "QS"), ("marry:QS", "QS", "KS")] {
        let deal = after(fresh(Rules::SNAPS), call);
        assert_eq!((deal.table().led(), deal.table().turn()), (Some(card(led)), Second));
        assert_eq!((deal.view(Second).known(), deal.view(First).shown()), (set(kept), set(kept)));
    }
}

#[test]
fn a_marriage_scores_20_or_40_in_trumps() {
    let holding_both = || hands("KS QS KH QH JD", "AC TC KC QC JC").talon("AH", 3);
    assert_eq!(holding_both().after("marry:KS").table().points(), [30, 10]);
    assert_eq!(holding_both().after("marry:KH").table().points(), [50, 10]);
}

#[test]
fn a_marriage_is_allowed_on_the_first_lead_after_closing_and_with_no_talon() {
    for deal in [fresh(Rules::SNAPS), later(5).after("close"), hands("KS QS", "AC TC").deal()] {
        assert_eq!(after(deal, "marry:QS").table().led(), Some(card("QS")));
    }
}

#[test]
fn a_marriage_is_pending_until_that_player_has_a_trick() {
    let totals = |script| {
        let deal = after(fresh(Rules::SNAPS), script);
        (deal.table().points(), deal.table().pending())
    };
    assert_eq!(totals("marry:KS"), ([0, 0], [20, 0]));
    assert_eq!(totals("marry:KS AS"), ([0, 15], [20, 0]));
    assert_eq!(totals("marry:KS JD"), ([26, 0], [0, 0]));
}

#[test]
fn a_pending_marriage_counts_for_nothing() {
    let cards = deck("KH QH JC QC JD", "AH AC TC AD TD", "AS JS TS QS KS QD", "JH");
    let lost = after(Deal::from_deck(cards, Rules::SNAPS), "marry:QH AH AC JC TC QC AD JD AS JS");
    assert_eq!((lost.table().pending(), lost.table().outcome()), ([40, 0], won(Second, 3, Reason::Reached66)));
}

#[test]
fn leading_the_king_or_queen_without_calling_scores_nothing() {
    for (trick, points) in [("KS JD", 6), ("QS JD", 5)] {
        let deal = after(fresh(Rules::SNAPS), trick);
        assert_eq!((deal.table().points(), deal.table().pending()), ([points, 0], [0, 0]));
        assert!(deal.view(Second).known().is_empty());
    }
}

#[test]
fn one_lead_may_hold_an_exchange_a_close_and_a_marriage_in_that_order() {
    let layout = || hands("JH QH AC TD JS", "TC JC AS TH JD").talon("KH", 5);
    let deal = layout().after("exchange close marry:KH");
    assert_eq!((deal.table().points(), deal.table().led()), ([50, 10], Some(card("KH"))));
    assert_eq!(broken_rule(layout().after("close"), "exchange"), Rule::TalonClosed);
    assert_eq!(broken_rule(layout().after("exchange marry:KH"), "close"), Rule::NeedsLead);
}

#[test]
fn both_players_see_what_was_exchanged_and_shown() {
    let deal = after(fresh(Rules::SNAPS), "exchange marry:QS");
    assert_eq!((deal.view(Second).known(), deal.view(First).shown()), (set("AH KS"), set("AH KS")));
    assert_eq!(deal.view(Second).table().face_up(), Some(card("JH")));
}

#[test]
fn the_player_who_answers_may_do_none_of_these() {
    let deal = hands(LEADER, "TC AS QH JD").led("JC").talon("AH", 5).deal();
    assert_eq!(["exchange", "close", "marry:KS"].map(|call| broken_rule(deal, call)), [Rule::NeedsLead; 3]);
}
