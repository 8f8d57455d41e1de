//! Open-card play under the strict rules. Nothing is drawn or closed any more, so a goal is a race: each
//! side has a line to reach first. Most of all solving happens here, on two words a side.

use super::Goal;
use crate::cards::{Card, CardSet, Rank, Seat};
use crate::rules::{Position, Table, WINNING_POINTS};

/// A side of the race.
#[derive(Clone, Copy)]
struct Runner {
    hand: CardSet,
    /// The points to its line, less those that are pending. At 0 or below, its next trick is enough.
    needs: i16,
    /// Whether it has lost if the cards run out, even with the last trick.
    closed: bool,
}

impl Runner {
    fn of(position: &Position, goal: Goal, seat: Seat) -> Self {
        let table = &position.table;
        // The other side spoils a goal of 2 with 33 points, and one of 3 with a trick, unless a close has fixed the stake.
        let line = match goal.game_points {
            2 if seat != goal.seat && table.closing.is_none() => WINNING_POINTS / 2,
            3 if seat != goal.seat && table.closing.is_none() => 0,
            _ => WINNING_POINTS,
        };
        Self {
            hand: position.hand(seat),
            needs: i16::from(line) - i16::from(table.points[seat] + table.pending[seat]),
            closed: table.closing.is_some_and(|closing| closing.by == seat),
        }
    }
}

/// Whether the goal is reached from a position under the strict rules, and the actions that it took to tell.
/// The deal must be running with the goal still open, and whoever is on lead must have a trick.
pub(super) fn reaches(position: &Position, goal: Goal) -> (bool, u64) {
    let table = &position.table;
    let leader = if table.led.is_some() { table.turn.other() } else { table.turn };
    let [own, other] = [leader, leader.other()].map(|seat| Runner::of(position, goal, seat));
    let mut race = Race::new(table);
    let leader_wins = match table.led {
        Some(led) => race.lead_wins(led, own, other),
        None => race.leader_wins(own, other),
    };
    (leader_wins == (leader == goal.seat), race.nodes)
}

struct Race {
    trumps: CardSet,
    /// The cards that a marriage may be led with.
    marriage_leads: CardSet,
    marriage_counts_at_once: bool,
    nodes: u64,
}

impl Race {
    fn new(table: &Table) -> Self {
        Self {
            trumps: CardSet::of_suit(table.trump),
            marriage_leads: table.marriage_leads(),
            marriage_counts_at_once: table.rules.marriage_counts_at_once,
            nodes: 0,
        }
    }

    fn marriage_points(&self, cards: CardSet) -> i16 {
        if (cards & self.trumps).is_empty() { 20 } else { 40 }
    }

    fn leader_wins(&mut self, leader: Runner, follower: Runner) -> bool {
        let queens = leader.hand.married_queens();
        let mut called = CardSet::EMPTY;
        if !queens.is_empty() {
            if self.marriage_counts_at_once && leader.needs <= self.marriage_points(queens) {
                return true;
            }
            called = (queens | CardSet::from_bits(queens.bits() << 1)) & self.marriage_leads;
        }
        if leader.closed || follower.closed {
            let (closer, other) = if leader.closed { (leader, follower) } else { (follower, leader) };
            if !self.may_reach_line(closer, other.hand) {
                return follower.closed;
            }
        }
        if self.cashes_out(leader, follower.hand) {
            return true;
        }
        for card in called {
            let needs = leader.needs - self.marriage_points(card.into());
            if self.lead_wins(card, Runner { hand: leader.hand - card, needs, ..leader }, follower) {
                return true;
            }
        }
        let (rest, winners) = (leader.hand - called, self.sure_winners(leader.hand, follower.hand));
        let winners = rest & winners;
        let mut wins = |card| self.lead_wins(card, Runner { hand: leader.hand - card, ..leader }, follower);
        let mut order = ByRank::of(winners);
        while let Some(card) = order.highest() {
            if wins(card) {
                return true;
            }
        }
        ByRank::of(rest - winners).any(wins)
    }

    /// The same once the leader has played this card.
    #[inline(always)]
    fn lead_wins(&mut self, led: Card, leader: Runner, follower: Runner) -> bool {
        let (following, trumps) = (follower.hand & CardSet::of_suit(led.suit()), follower.hand & self.trumps);
        let higher = following & CardSet::above(led);
        let takers = if following.is_empty() { trumps } else { higher };
        let last = leader.hand.is_empty();
        self.nodes += 1;
        if takers.is_empty() {
            let mut answers = ByRank::of(if following.is_empty() { follower.hand } else { following });
            answers.all(|answer| {
                self.nodes += 1;
                let needs = leader.needs - points(led) - points(answer);
                needs <= 0
                    || if last {
                        !leader.closed
                    } else {
                        self.leader_wins(
                            Runner { needs, ..leader },
                            Runner { hand: follower.hand - answer, ..follower },
                        )
                    }
            })
        } else {
            let mut left = takers.bits();
            while left != 0 {
                let answer = Card::at(left.ilog2());
                left ^= 1 << answer.index();
                self.nodes += 1;
                let needs = follower.needs - points(led) - points(answer);
                let taker = Runner { hand: follower.hand - answer, needs, ..follower };
                if needs <= 0 || if last { !follower.closed } else { self.leader_wins(taker, leader) } {
                    return false;
                }
            }
            true
        }
    }

    /// Whether the leader reaches the line by leading winners, trumps first, even if all answers are jacks.
    #[inline(always)]
    fn cashes_out(&self, leader: Runner, theirs: CardSet) -> bool {
        let masters = leader.hand - theirs.outranked();
        let trumps = masters & self.trumps;
        let winners = if trumps.len() >= (theirs & self.trumps).len() { masters } else { trumps };
        !winners.is_empty() && i16::from(winners.points()) + LEAST_POINTS * winners.len() as i16 >= leader.needs
    }

    /// The leads that the opponent cannot take.
    #[inline(always)]
    fn sure_winners(&self, own: CardSet, theirs: CardSet) -> CardSet {
        const LOW_FOUR: u32 = 0b01111 * CardSet::of_rank(Rank::Jack).bits();
        let aces = (((theirs.bits() & LOW_FOUR) + LOW_FOUR) | theirs.bits()) & CardSet::of_rank(Rank::Ace).bits();
        let followed =
            if (theirs & self.trumps).is_empty() { CardSet::ALL } else { CardSet::from_bits((aces >> 4) * 31) };
        followed & (own - theirs.outranked())
    }

    /// Whether a closer who took every trick that they might take would reach the line.
    #[inline(always)]
    fn may_reach_line(&self, closer: Runner, theirs: CardSet) -> bool {
        let lost = (theirs & self.trumps) - closer.hand.outranked();
        let queens = closer.hand.married_queens();
        let marriages =
            if queens.is_empty() { 0 } else { queens.iter().map(|queen| self.marriage_points(queen.into())).sum() };
        let given_up = i16::from(!lost.is_empty()) * LEAST_POINTS;
        i16::from(((closer.hand | theirs) - lost).points()) - given_up + marriages >= closer.needs
    }
}

const LEAST_POINTS: i16 = Rank::Jack.points() as i16;

#[inline(always)]
fn points(card: Card) -> i16 {
    card.points().into()
}

/// Cards from the cheapest, as four bits for each rank.
struct ByRank(u32);

impl ByRank {
    #[inline(always)]
    fn of(cards: CardSet) -> Self {
        const SPREAD: [u32; 32] = {
            let (mut spread, mut bits) = ([0; 32], 1);
            while bits < 32 {
                spread[bits] = spread[bits / 2] << 4 | bits as u32 & 1;
                bits += 1;
            }
            spread
        };
        Self((0..4).map(|suit| SPREAD[(cards.bits() >> (5 * suit) & 31) as usize] << suit).sum())
    }

    #[inline(always)]
    fn take(&mut self, bit: u32) -> Card {
        self.0 ^= 1 << bit;
        Card::at(bit % 4 * 5 + bit / 4)
    }

    #[inline(always)]
    fn highest(&mut self) -> Option<Card> {
        self.0.checked_ilog2().map(|bit| self.take(bit))
    }
}

impl Iterator for ByRank {
    type Item = Card;

    #[inline(always)]
    fn next(&mut self) -> Option<Card> {
        (self.0 != 0).then(|| self.take(self.0.trailing_zeros()))
    }
}
