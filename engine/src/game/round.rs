//! One deal of a match, with the sides in their seats.

use super::{BySide, DealResult, Side, TrickReport};
use crate::{Deal, Deck, Outcome, Rules, Seat, Trick, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Round {
    /// Counted from 1.
    pub number: usize,
    pub leader: Side,
    /// The match score when the deal began.
    pub score: BySide,
    pub deck: Deck,
    pub salt: [u8; 16],
    pub deal: Deal,
}

impl Round {
    pub fn side(&self, seat: Seat) -> Side {
        if seat == Seat::First { self.leader } else { self.leader.other() }
    }

    pub fn seat(&self, side: Side) -> Seat {
        if side == self.leader { Seat::First } else { Seat::Second }
    }

    pub fn rules(&self) -> Rules {
        self.deal.table().rules
    }

    pub fn salt(&self) -> String {
        hex::encode(self.salt)
    }

    pub fn commitment(&self) -> String {
        self.deck.commitment(&self.salt())
    }

    pub fn by_side(&self, pair: [u8; 2]) -> BySide {
        let [you, computer] = self.seat(Side::You).first_of(pair).map(i16::from);
        BySide { you, computer }
    }

    pub fn view(&self, side: Side) -> View {
        let score = [side, side.other()].map(|side| self.score[side] as u8);
        View { score: Some(score), ..self.deal.view(self.seat(side)) }
    }

    /// The side that is to act, unless the deal is over.
    pub fn mover(&self) -> Option<Side> {
        let table = self.deal.table();
        table.outcome.is_none().then(|| self.side(table.turn))
    }

    /// The match score with this deal's result, once it has one.
    pub fn score_now(&self) -> BySide {
        let mut score = self.score;
        if let Some(outcome) = self.deal.table().outcome {
            score[self.side(outcome.winner)] -= i16::from(outcome.game_points);
        }
        score
    }

    /// The deal as it stood after this many actions.
    pub fn rewound(&self, actions: usize) -> Self {
        let mut deal = Deal::from_deck(self.deck, self.rules());
        for &action in &self.deal.actions()[..actions] {
            deal.apply(action);
        }
        Self { deal, ..*self }
    }

    /// The number of actions before each of the player's.
    pub fn decisions(&self) -> impl Iterator<Item = usize> {
        let steps = self.deal.history.steps().enumerate();
        steps.filter(|(_, (_, _, step))| self.side(step.seat) == Side::You).map(|(index, _)| index)
    }

    pub fn report(&self, trick: Trick) -> TrickReport {
        TrickReport {
            leader: self.side(trick.leader),
            cards: [trick.led, trick.answer],
            winner: self.side(trick.winner),
        }
    }

    pub fn result(&self) -> Option<DealResult> {
        let table = self.deal.table();
        let Outcome { winner, game_points, reason } = table.outcome?;
        Some(DealResult {
            deal: self.number,
            winner: self.side(winner),
            game_points,
            reason,
            closed_by: table.closing.map(|closing| self.side(closing.by)),
            points: self.by_side(table.points),
            score: self.score_now(),
            last_trick: self.deal.history.board.last_trick.map(|trick| self.report(trick)),
        })
    }
}
