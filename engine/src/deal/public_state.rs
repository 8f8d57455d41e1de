//! The table, with what an onlooker has learnt about the cards.

use crate::cards::{Action, ActionKind, ActionSet, CardSet, Seat};
use crate::rules::{Step, Table, Trick};

/// The table and a perfect onlooker's memory. It holds no hidden card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PublicState {
    pub table: Table,
    /// The cards in finished tricks.
    pub played: CardSet,
    /// Cards that were shown, and are still in that seat's hand.
    pub known: [CardSet; 2],
    /// Cards that a seat's answers under the strict rules have ruled out of its hand.
    pub not_held: [CardSet; 2],
    /// The cards that each seat led to finished tricks.
    pub leads: [CardSet; 2],
    /// The cards that each seat answered with.
    pub answers: [CardSet; 2],
    /// The cards in each seat's tricks. Like the two above, empty for tricks before a copied position.
    pub taken: [CardSet; 2],
    pub last_trick: Option<Trick>,
}

impl PublicState {
    #[inline]
    pub fn new(table: Table) -> Self {
        let none = [CardSet::EMPTY; 2];
        let played = CardSet::EMPTY;
        Self { table, played, known: none, not_held: none, leads: none, answers: none, taken: none, last_trick: None }
    }

    /// The cards in hands or face down.
    pub fn concealed(&self) -> CardSet {
        CardSet::ALL - self.played - self.table.face_up - self.table.led
    }

    /// The cards that, for all an onlooker can tell, this seat may hold.
    pub fn possible(&self, seat: Seat) -> CardSet {
        self.concealed() - self.known[seat.other()] - self.not_held[seat]
    }

    /// The cards that the player to move shows to hold by taking this action.
    pub fn shown_by(&self, action: Action) -> CardSet {
        match action.kind() {
            ActionKind::Play(card) => card.into(),
            ActionKind::Marry(card) => CardSet::marriage(card.suit()),
            ActionKind::Exchange => self.table.trump_jack().into(),
            ActionKind::Close => CardSet::EMPTY,
        }
    }

    /// The legal actions, less leading from a marriage without calling it, which no good player does.
    #[inline]
    pub fn sensible_actions(&self, hand: CardSet) -> ActionSet {
        self.table.legal_actions(hand).without_silent_marriages()
    }

    /// Takes a legal action, and remembers what it shows.
    #[inline]
    pub fn apply(&mut self, action: Action) -> Step {
        let seat = self.table.turn;
        self.known[seat] = self.known[seat] | self.shown_by(action);
        if let ActionKind::Play(card) = action.kind() {
            self.not_held[seat] |= self.table.ruled_out_by(card);
        }
        let step = self.table.apply(action);
        self.known[seat] -= step.gave;
        self.known[step.trick.map_or(seat, |trick| trick.winner.other())] |= step.took_face_up;
        if let Some(trick) = step.trick {
            let cards = CardSet::only(trick.led) | trick.answer;
            self.played |= cards;
            self.taken[trick.winner] |= cards;
            self.leads[trick.leader] |= trick.led;
            self.answers[seat] |= trick.answer;
            self.last_trick = Some(trick);
        }
        step
    }
}
