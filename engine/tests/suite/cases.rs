//! Situations that other engines got wrong. Hearts are trumps and the rules are `snaps`.

use schnapps_engine::{Seat::*, *};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn on_40_the_king_of_a_marriage_makes_66_and_the_queen_65() {
    let deal = hands("KS QS AC TC JD", "JS AD TD KD QD").talon("JH", 3).points(40, 10).deal();
    let (king, queen) = (after(deal, "marry:KS JS"), after(deal, "marry:QS JS"));
    assert_eq!((king.table().points()[0], king.table().outcome()), (66, won(First, 2, Reason::Reached66)));
    assert_eq!((queen.table().points()[0], queen.table().outcome()), (65, None));
}

#[test]
fn a_marriage_that_lost_the_first_trick_is_added_once() {
    let deal = Deal::from_deck(deck("KS QS AC JD QD", "AS JC TD KD AD", "TS JS TH JH", "AH"), Rules::SNAPS);
    let points = |script| after(deal, script).table().points()[0];
    assert_eq!(points("marry:QS AS JC"), 0);
    assert_eq!(points("marry:QS AS JC AC"), 33);
    assert_eq!(points("marry:QS AS JC AC TH JH"), 33 + 12);
}

#[test]
fn with_the_talon_used_up_a_trump_must_answer_a_suit_not_held() {
    assert_eq!(hands("JH TS", "KC").led("AC").deal().legal_actions(), actions("JH"));
}

#[test]
fn half_a_marriage_a_marriage_while_answering_and_a_null_action_are_refused() {
    let leading = hands("KH KS QS JC JD", "QH AC TC AD TD").talon("JH", 3).deal();
    assert_eq!(broken_rule(leading, "marry:KH"), Rule::NeedsKingAndQueen);
    assert_eq!(broken_rule(leading, "marry:QH"), Rule::NeedsKingAndQueen);
    assert_eq!(broken_rule(hands("KS QS", "KC").led("AC").deal(), "marry:KS"), Rule::NeedsLead);
    assert_refused({ leading }.play(action("marry:KH")), "marry:KH is not legal: a marriage needs both the king");
    assert_refused(serde_json::from_value::<Action>(Value::Null), "null, expected an action");
}

#[test]
fn a_close_against_20_wins_2_though_the_opponent_gets_to_36() {
    let closed = hands("JC JD AD TD KD", "TC JS QD QS KS").talon("JH", 3).points(52, 20).after("close");
    let deal = after(closed, "JC TC JS JD QD AD");
    assert_eq!((deal.table().points(), deal.table().outcome()), ([66, 36], won(First, 2, Reason::Reached66)));
    assert_eq!(broken_rule(closed, "close"), Rule::TalonClosed);
    assert_eq!(broken_rule(after(closed, "JC TC"), "close"), Rule::TalonClosed);
    assert_eq!(broken_rule(hands("JC", "TC").deal(), "close"), Rule::TalonUsedUp);
}

/// The player closes at once, takes every trick and ends on 60. Then the computer leads in deal 2.
fn failed_close() -> Game {
    let cards = deck("AC TC KC QC JC", "AD TD KD QD JD", "", "JH");
    scripted(&[cards; 2], Side::You, "| close | AC AD | TC TD | KC KD | QC QD | JC JD AC")
}

#[test]
fn a_closer_who_ends_on_60_has_failed() {
    let result = to_value(failed_close().state(None).last_deal);
    assert_eq!([&result["winner"], &result["reason"], &result["closed_by"]], ["computer", "close_failed", "you"]);
    assert_eq!([&result["game_points"], &result["points"]["you"]], [3, 60]);
}

#[test]
fn the_last_trick_wins_58_to_62_with_no_bonus() {
    let deal = hands("AC", "JC").points(45, 62).after("AC JC");
    assert_eq!((deal.table().points(), deal.table().outcome()), ([58, 62], won(First, 1, Reason::LastTrick)));
    assert_eq!(to_value(Reason::LastTrick), "last_trick");
}

#[test]
fn the_king_of_a_marriage_stays_known_until_it_is_played() {
    let cards = [deck("KC QC AS TS JH", "JD QD KD JS QS", "", "AH")];
    let known = |script| scripted(&cards, Side::Computer, script).state(None).view.known;
    assert_eq!(known("marry:QC | JD AS | JS TS | QS JH"), [card("KC")]);
    assert_eq!(known("marry:QC | JD AS | JS TS | QS KC"), []);
}

#[test]
fn an_exchange_is_an_event_that_names_both_cards() {
    let game = scripted(&[deck("KC QC AS TS JH", "JD QD KD JS QS", "", "AH")], Side::Computer, "exchange AS");
    let expected = json!([
        {"type": "exchanged", "by": "computer", "gave": "JH", "took": "AH", "version": 1},
        {"type": "played", "by": "computer", "card": "AS", "version": 1},
    ]);
    assert_eq!(to_value(&game.events_since(0)[1..]), expected);
}

#[test]
fn the_view_gives_the_trump_suit_when_the_talon_is_closed_or_used_up() {
    let views: Vec<_> = random_matches(6).flatten().map(|game| game.state(None).view).collect();
    assert!(views.iter().any(|view| view.closed_by.is_some()) && views.iter().any(|view| view.face_up.is_none()));
    assert!(views.iter().all(|view| view.trump == view.dealt_face_up.suit()));
}

#[test]
fn a_finished_deal_stays_readable_apart_from_the_next() {
    let mut game = failed_close();
    game.play(action("JD")).unwrap();
    let state = game.state(None);
    let result = state.last_deal.unwrap();
    assert_eq!((result.deal, result.last_trick.unwrap().cards), (1, [card("JC"), card("JD")]));
    assert_eq!((state.view.deal, state.view.tricks.len(), state.view.closed_by), (2, 1, None));
    assert_eq!(game.record().deals[0].result, Some(result));
}

#[test]
fn one_more_card_after_the_match_has_its_own_error() {
    let finished = played_out(new_game(settings(3)), 3).pop().unwrap();
    let mut game = finished.clone();
    for action in ActionSet::ALL {
        assert_eq!(game.play(action), Err(GameError::Finished));
    }
    assert_eq!(game, finished);
    let state = game.state(None);
    assert_eq!((state.status, state.winner), (Status::Finished, Some(state.last_deal.unwrap().winner)));
    assert!(state.legal_actions.is_empty());
}

#[test]
fn options_given_with_a_seed_hold_in_later_deals_too() {
    let options = json!({"seed": 5, "level": "random", "target": 9, "rules": "sharp", "first": "computer"});
    let versions = played_out(new_game(serde_json::from_value(options.clone()).unwrap()), 5);
    assert_eq!((versions[0].score().you, versions[0].state(None).view.leader), (9, Side::Computer));
    for game in &versions {
        assert_eq!((to_value(game.settings()), game.view().table().rules()), (options.clone(), Rules::SHARP));
    }
    assert!(versions.last().unwrap().state(None).view.deal > 2);
}
