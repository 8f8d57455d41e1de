//! Open-card play once nobody draws: at most five tricks, too few to be worth a table.

use super::Goal;
use crate::{Action, ActionSet, CardSet, Position, Rank, Seat, Suit, WINNING_POINTS};

/// Whether the goal is reached from a position whose talon is closed or used up.
pub(super) fn reaches(position: &Position, goal: Goal, nodes: &mut u64) -> bool {
    *nodes += 1;
    if let Some(verdict) = goal.verdict(&position.table) {
        return verdict;
    }
    let table = &position.table;
    let wanted = table.turn == goal.seat;
    let legal = position.legal_actions();
    let mut works = |action| reaches(&position.after(action), goal, nodes) == wanted;
    if table.led.is_some() {
        return legal.iter().any(works) == wanted;
    }
    if let Some(closing) = table.closing
        && !can_make_66(position, closing.by)
    {
        return closing.by != goal.seat;
    }
    let winners = sure_winners(position, table.turn);
    let marriages = legal.minus(ActionSet::plays(CardSet::ALL));
    let (trumps, hand) = (CardSet::of_suit(table.trump), legal.played_cards());
    let mut leads = [winners & trumps, winners - trumps, hand - winners].into_iter().flatten().map(Action::play);
    (marriages.iter().any(&mut works) || leads.any(works)) == wanted
}

/// The leads that the opponent cannot take under the strict rules.
#[inline]
pub(super) fn sure_winners(position: &Position, seat: Seat) -> CardSet {
    let theirs = position.hand(seat.other());
    let can_trump = !(theirs & CardSet::of_suit(position.table.trump)).is_empty();
    let followed =
        Suit::ALL.into_iter().map(CardSet::of_suit).filter(|&suit| !can_trump || !(theirs & suit).is_empty());
    followed.fold(CardSet::EMPTY, |all, suit| all | suit) & (position.hand(seat) - theirs.outranked())
}

/// Whether a closer who took every trick but those of the opponent's top trumps would have 66.
#[inline]
pub(super) fn can_make_66(position: &Position, closer: Seat) -> bool {
    let table = &position.table;
    let (own, theirs) = (position.hand(closer), position.hand(closer.other()));
    let lost = (theirs & CardSet::of_suit(table.trump)) - own.outranked();
    let marriages: u8 = own.married_queens().iter().map(|queen| table.marriage_points(queen.suit())).sum();
    let given_up = lost.points() + lost.len() as u8 * Rank::Jack.points();
    let gain = u16::from((own | theirs).points() - given_up) + u16::from(marriages);
    u16::from(table.points[closer] + table.pending[closer]) + gain >= WINNING_POINTS.into()
}
