//! What can be told without searching, about open-card play under the strict rules.

use crate::cards::{CardSet, Rank, Seat, Suit};
use crate::rules::{Position, WINNING_POINTS};

/// The leads that the opponent cannot take.
#[inline]
pub(super) fn sure_winners(position: &Position, seat: Seat) -> CardSet {
    let theirs = position.hand(seat.other());
    let can_trump = !(theirs & CardSet::of_suit(position.table.trump)).is_empty();
    let followed =
        Suit::ALL.into_iter().map(CardSet::of_suit).filter(|&suit| !can_trump || !(theirs & suit).is_empty());
    followed.fold(CardSet::EMPTY, |all, suit| all | suit) & (position.hand(seat) - theirs.outranked())
}

/// The points of the `count` cheapest cards.
#[inline]
fn cheapest(mut cards: CardSet, count: usize) -> u8 {
    let mut points = 0;
    let mut rank = 0;
    for _ in 0..count {
        while rank < 4 && (cards & CardSet::of_rank(Rank::ALL[rank])).is_empty() {
            rank += 1;
        }
        cards -= (cards & CardSet::of_rank(Rank::ALL[rank])).first();
        points += Rank::ALL[rank].points();
    }
    points
}

/// Whether the player on lead reaches 66 by leading winners, trumps first, and calling a marriage.
#[inline]
pub(super) fn cashes_out(position: &Position) -> bool {
    let table = &position.table;
    let (own, theirs) = (position.hand(table.turn), position.hand(table.turn.other()));
    let trumps = CardSet::of_suit(table.trump);
    let masters = own - theirs.outranked();
    let mut winners = masters & trumps;
    if winners.len() >= (theirs & trumps).len() {
        winners = masters;
    } else {
        for suit in Suit::ALL.map(CardSet::of_suit) {
            if (masters & suit).len() <= (theirs & suit).len() {
                winners |= masters & suit;
            }
        }
    }
    if winners.is_empty() {
        return false;
    }
    let called = (own - winners).married_queens().first().filter(|_| table.rules.marriage_counts_at_once);
    let marriage = called.map_or(0, |queen| table.marriage_points(queen.suit()));
    let gain = winners.points() + cheapest(theirs, winners.len()) + marriage;
    table.points[table.turn] + table.pending[table.turn] + gain >= WINNING_POINTS
}

/// Whether a closer who took every trick that they might take would have 66.
#[inline]
pub(super) fn can_make_66(position: &Position, closer: Seat) -> bool {
    let table = &position.table;
    let (own, theirs) = (position.hand(closer), position.hand(closer.other()));
    let trumps = CardSet::of_suit(table.trump);
    let (mut lost, mut rest) = (CardSet::EMPTY, own & trumps);
    // Each of the closer's trumps can capture at most one lower trump; the others take a trick.
    for card in (theirs & trumps).iter() {
        match (rest & CardSet::above(card)).first() {
            Some(captor) => rest -= captor,
            None => lost |= card,
        }
    }
    let top = (theirs & trumps) - own.outranked();
    let given_up = top.points() + cheapest((theirs & trumps) - top, lost.len() - top.len()) + cheapest(own, lost.len());
    let marriages: u8 = own.married_queens().iter().map(|queen| table.marriage_points(queen.suit())).sum();
    let gain = u16::from((own | theirs).points() - given_up) + u16::from(marriages);
    u16::from(table.points[closer] + table.pending[closer]) + gain >= WINNING_POINTS.into()
}
