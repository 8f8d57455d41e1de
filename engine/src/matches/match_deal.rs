//! One deal of a match, with the contestants in their seats.

use super::Contestant;
use crate::cards::{Deck, Seat};
use crate::deal::{Deal, View};
use crate::rules::Table;

/// A deal, with its place in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchDeal {
    /// Counted from 1.
    pub number: usize,
    /// Who led first, from seat 0.
    pub leader: Contestant,
    /// The game points that each contestant needed when the deal began. A single deal has none.
    pub needed: Option<[u8; 2]>,
    /// The cards as they were dealt.
    pub deck: Deck,
    /// The cards and the play.
    pub deal: Deal,
}

impl MatchDeal {
    /// Who sits in a seat.
    pub fn contestant(&self, seat: Seat) -> Contestant {
        if seat == Seat::First { self.leader } else { self.leader.other() }
    }

    /// Where a contestant sits.
    pub fn seat(&self, contestant: Contestant) -> Seat {
        if contestant == self.leader { Seat::First } else { Seat::Second }
    }

    /// The public facts.
    pub fn table(&self) -> &Table {
        self.deal.table()
    }

    /// Reorders a pair by seat into a pair by contestant.
    pub fn by_contestant<T: Copy>(&self, pair: [T; 2]) -> [T; 2] {
        self.seat(Contestant::A).first_of(pair)
    }

    /// What a contestant may know, with the score.
    #[inline]
    pub fn view(&self, viewer: Contestant) -> View {
        let score = self.needed.map(|needed| [needed[viewer], needed[viewer.other()]]);
        View { score, ..self.deal.view(self.seat(viewer)) }
    }

    /// Who is to act, unless the deal is over.
    pub fn mover(&self) -> Option<Contestant> {
        self.table().outcome.is_none().then(|| self.contestant(self.table().turn))
    }

    /// The game points that each contestant still needs, with this deal's result once it has one.
    /// The winner ends on 0 or less. A single deal is played as if both needed 1.
    pub fn score(&self) -> [i16; 2] {
        let mut score = self.needed.unwrap_or([1; 2]).map(i16::from);
        if let Some(outcome) = self.table().outcome {
            score[self.contestant(outcome.winner)] -= i16::from(outcome.game_points);
        }
        score
    }

    /// Who won the match with this deal.
    pub fn match_winner(&self) -> Option<Contestant> {
        let winner = self.contestant(self.table().outcome?.winner);
        (self.score()[winner] <= 0).then_some(winner)
    }

    /// The deal as it stood after this many actions.
    pub fn rewound(&self, actions: usize) -> Self {
        let mut deal = Deal::from_deck(self.deck, self.table().rules);
        self.deal.actions().iter().take(actions).for_each(|&action| _ = deal.apply(action));
        Self { deal, ..*self }
    }

    /// The number of actions before each of a contestant's.
    pub fn decisions(&self, by: Contestant) -> impl Iterator<Item = usize> {
        let steps = self.deal.history.steps().enumerate();
        steps.filter(move |(_, past)| past.step.seat == self.seat(by)).map(|(index, _)| index)
    }
}
