//! Closing.

use schnapps_engine::{Seat::*, *};

use super::later;
use crate::support::*;

#[test]
fn the_stake_is_fixed_by_the_opponents_points_at_the_close() {
    for (opponent, stake) in [(0, 3), (4, 2), (32, 2), (33, 1)] {
        let closing = later(3).points(10, opponent).after("close").table().closing();
        assert_eq!(closing, Some(Closing { by: First, opponent_points: opponent as u8, stake }));
    }
}

#[test]
fn a_pending_marriage_does_not_lower_the_stake() {
    let cards = deck("KH QH JC QC JD", "AH AC TC AD TD", "", "JH");
    let deal = after(Deal::from_deck(cards, Rules::SNAPS), "marry:QH AH close");
    assert_eq!(deal.table().closing(), Some(Closing { by: Second, opponent_points: 0, stake: 3 }));
}

#[test]
fn what_the_opponent_takes_later_does_not_change_the_stake() {
    for (opponent, stake) in [(0, 3), (30, 2)] {
        let deal = later(3).points(50, opponent).after("close KS AS TC AC");
        assert_eq!(i64::from(deal.table().points()[1]), opponent + 15);
        assert_eq!(deal.table().outcome(), won(First, stake, Reason::Reached66));
    }
}

/// The closer takes all five tricks, which hold 60 points.
fn sweep(closer: i64) -> Deal {
    let layout = hands("AC TC KC QC JC", "AD TD KD QD JD").talon("JH", 3).points(closer, 40);
    layout.after("close AC AD TC TD KC KD QC QD JC JD")
}

#[test]
fn the_closer_wins_the_stake_by_reaching_66_first() {
    assert_eq!(sweep(6).table().outcome(), won(First, 1, Reason::Reached66));
    assert_eq!(later(3).points(46, 20).after("close marry:KS").table().outcome(), won(First, 2, Reason::Reached66));
}

#[test]
fn the_last_trick_wins_nothing_and_the_close_fails_when_the_cards_run_out() {
    let deal = sweep(5);
    assert_eq!((deal.table().points(), deal.table().outcome()), ([65, 40], won(Second, 1, Reason::CloseFailed)));
}

#[test]
fn the_close_fails_when_the_opponent_reaches_66_first() {
    // Had nobody closed, the player on 10 would owe 2.
    assert_eq!(later(3).points(10, 51).after("close KS AS").table().outcome(), won(Second, 1, Reason::CloseFailed));
    let by_marriage = hands("JC AD TD KD QD", "AC KH QH JS QS").talon("JH", 3).points(60, 13);
    assert_eq!(by_marriage.after("close JC AC marry:KH").table().outcome(), won(Second, 2, Reason::CloseFailed));
}
