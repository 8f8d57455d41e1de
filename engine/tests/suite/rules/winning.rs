//! Winning a deal.

use schnapps_engine::{Seat::*, *};

use super::{fresh, later};
use crate::support::*;

#[test]
fn points_are_tricks_plus_the_marriages_that_count() {
    assert_eq!(after(fresh(Rules::SNAPS), "AC TC marry:QS AS").table().points(), [21 + 20, 14]);
}

#[test]
fn both_running_totals_are_public() {
    let deal = after(fresh(Rules::SNAPS), "AC TC QS AS");
    assert_eq!(Seat::BOTH.map(|seat| deal.view(seat).table().points()), [[21, 14]; 2]);
}

#[test]
fn the_deal_ends_the_moment_a_player_has_66() {
    assert_eq!(later(3).points(44, 10).after("AC TC").table().outcome(), None);
    assert_eq!(later(3).points(45, 10).after("AC TC").table().outcome(), won(First, 2, Reason::Reached66));
    assert_eq!(later(3).points(10, 52).after("AC QH").table().outcome(), won(Second, 2, Reason::Reached66));
}

#[test]
fn nobody_needs_to_claim_and_nothing_follows_the_end() {
    let deal = later(3).points(45, 10).after("AC TC");
    assert!(deal.legal_actions().is_empty());
    assert_eq!((deal.hand(First).len(), deal.table().face_down()), (4, 3));
    assert_eq!(["KS", "marry:KS", "exchange", "close"].map(|next| broken_rule(deal, next)), [Rule::DealOver; 4]);
}

#[test]
fn a_marriage_that_brings_66_ends_the_deal_on_the_call() {
    let before = later(3).points(46, 10).deal();
    let deal = after(before, "marry:KS");
    assert_eq!(deal.table().outcome(), won(First, 2, Reason::Reached66));
    assert_eq!((deal.table().led(), deal.hand(First)), (None, before.hand(First)));
    assert_eq!(later(3).points(45, 10).after("marry:KS").table().outcome(), None);
}

#[test]
fn the_last_trick_wins_if_nobody_closed_or_reached_66() {
    assert_eq!(hands("QC", "JC").points(50, 65).after("QC JC").table().outcome(), won(First, 1, Reason::LastTrick));
    assert_eq!(hands("JC", "QC").points(65, 50).after("JC QC").table().outcome(), won(Second, 1, Reason::LastTrick));
    assert_eq!(hands("QC", "JC").points(61, 54).after("QC JC").table().outcome(), won(First, 1, Reason::Reached66));
}

#[test]
fn the_winner_gets_3_against_no_trick_2_against_32_or_fewer_and_else_1() {
    for (loser, game_points) in [(0, 3), (4, 2), (32, 2), (33, 1), (65, 1)] {
        let deal = later(3).points(45, loser).after("AC TC");
        assert_eq!(deal.table().outcome(), won(First, game_points, Reason::Reached66), "against {loser}");
    }
}

#[test]
fn counted_marriages_are_part_of_the_losers_33() {
    let result = |lead| later(3).points(13, 60).after(&format!("{lead} AS")).table().outcome();
    assert_eq!(result("KS"), won(Second, 2, Reason::Reached66));
    assert_eq!(result("marry:KS"), won(Second, 1, Reason::Reached66));
}
