//! What one player may know.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::history::History;
use crate::invalid::ensure;
use crate::opening::Opening;
use crate::position::Hidden;
use crate::{Action, ActionSet, Card, CardSet, Dice, Invalid, Position, Rules, Seat, Suit, Table, Trick, mix};

/// The most game points that a player can still need in a match.
pub const LONGEST_MATCH: u8 = 9;

/// The public course of a deal, and one hand. Players and analysis are given nothing else, so they
/// cannot depend on a hidden card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "SavedView", try_from = "SavedView")]
pub struct View {
    pub(crate) history: History,
    pub(crate) seat: Seat,
    pub(crate) hand: CardSet,
    pub(crate) score: Option<[u8; 2]>,
}

impl View {
    pub(crate) fn new(history: History, seat: Seat, hand: CardSet) -> Result<Self, Invalid> {
        history.check_hand(seat, hand)?;
        Ok(Self { history, seat, hand, score: None })
    }

    /// The view of `seat`, which now holds `hand`, after these actions in a deal whose face-up card
    /// was at first `dealt_face_up`.
    pub fn from_play(
        rules: Rules,
        dealt_face_up: Card,
        actions: &[Action],
        seat: Seat,
        hand: CardSet,
    ) -> Result<Self, Invalid> {
        Self::new(History::replay(Opening::dealt(rules, dealt_face_up), actions)?, seat, hand)
    }

    /// The same view within a match: the game points that the viewer and the opponent still
    /// needed when the deal began.
    pub fn with_score(self, score: [u8; 2]) -> Result<Self, Invalid> {
        for needed in score {
            ensure!((1..=LONGEST_MATCH).contains(&needed), "a match score is from 1 to 9, not {needed}");
        }
        Ok(Self { score: Some(score), ..self })
    }

    pub(crate) fn board(&self) -> &Board {
        &self.history.board
    }

    /// The public facts.
    pub fn table(&self) -> &Table {
        &self.board().table
    }

    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The viewer's cards.
    pub fn hand(&self) -> CardSet {
        self.hand
    }

    /// The game points that the viewer and the opponent needed when the deal began, if it is part of a match.
    pub fn score(&self) -> Option<[u8; 2]> {
        self.score
    }

    /// What the viewer may do. Empty when it is not their turn, or the deal is over.
    pub fn legal_actions(&self) -> ActionSet {
        if self.table().turn == self.seat { self.table().legal_actions(self.hand) } else { ActionSet::EMPTY }
    }

    /// The opponent's hand plus the face-down talon.
    pub fn unseen(&self) -> CardSet {
        self.board().concealed() - self.hand
    }

    /// Cards that the opponent showed and still holds: from a marriage, the exchange or the last draw.
    pub fn known(&self) -> CardSet {
        self.board().known[self.seat.other()]
    }

    /// The viewer's cards that the opponent has seen.
    pub fn shown(&self) -> CardSet {
        self.board().known[self.seat]
    }

    /// Unseen cards that the opponent's answers under the strict rules have ruled out of that hand.
    pub fn not_held(&self) -> CardSet {
        self.unseen() & self.board().denied[self.seat.other()]
    }

    /// The suits in which the opponent has shown to hold no card.
    pub fn voids(&self) -> impl Iterator<Item = Suit> + use<> {
        let denied = self.board().denied[self.seat.other()];
        Suit::ALL.into_iter().filter(move |&suit| denied.includes(CardSet::of_suit(suit)))
    }

    /// The cards in finished tricks.
    pub fn played(&self) -> CardSet {
        self.board().played
    }

    /// Every action of both players, since the deal or the copied position.
    pub fn actions(&self) -> &[Action] {
        self.history.actions()
    }

    /// The same actions, each with the seat that took it.
    pub fn moves(&self) -> impl Iterator<Item = (Seat, Action)> {
        self.history.steps().map(|(_, action, step)| (step.seat, action))
    }

    /// The finished tricks in order, since the deal or the copied position.
    pub fn tricks(&self) -> impl Iterator<Item = Trick> {
        self.history.steps().filter_map(|(_, _, step)| step.trick)
    }

    /// The card that lay face up before any action.
    pub fn dealt_face_up(&self) -> Option<Card> {
        self.history.opening.face_up
    }

    /// The unseen cards that may or may not be in the opponent's hand, and how many of them are.
    pub(crate) fn uncertain(&self) -> (CardSet, usize) {
        let held = usize::from(self.table().cards_held(self.seat.other()));
        (self.unseen() - self.known() - self.not_held(), held - self.known().len())
    }

    /// A hand for the opponent, drawn evenly from all that fit.
    pub(crate) fn sample_hand(&self, dice: &mut Dice) -> CardSet {
        let (cards, count) = self.uncertain();
        self.known() | dice.subset(cards, count)
    }

    /// The hidden cards if the opponent holds `theirs`, with the talon in a random order.
    pub(crate) fn hidden_with(&self, theirs: CardSet, dice: &mut Dice) -> Hidden {
        Hidden::shuffled(self.seat.first_of([self.hand, theirs]), self.unseen() - theirs, dice)
    }

    /// A position drawn evenly from all that fit the view.
    pub fn sample_position(&self, dice: &mut Dice) -> Position {
        Position { table: *self.table(), hidden: self.hidden_with(self.sample_hand(dice), dice) }
    }

    /// The dice for a choice in this view: they follow from the seed and what the viewer knows.
    pub(crate) fn dice(&self, seed: u64) -> Dice {
        let cards = u64::from(self.hand.bits()) << 32 | u64::from(self.unseen().bits());
        let actions = self.actions().iter().map(|action| action.index() as u64);
        Dice::new(actions.fold(mix(mix(0, seed), cards), mix))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedView {
    format: crate::format::Format,
    opening: Opening,
    actions: Vec<Action>,
    seat: Seat,
    hand: CardSet,
    score: Option<[u8; 2]>,
}

impl From<View> for SavedView {
    fn from(view: View) -> Self {
        let View { history, seat, hand, score } = view;
        Self {
            format: crate::format::Format,
            opening: history.opening,
            actions: history.actions().to_vec(),
            seat,
            hand,
            score,
        }
    }
}

impl TryFrom<SavedView> for View {
    type Error = Invalid;

    fn try_from(saved: SavedView) -> Result<Self, Invalid> {
        let view = Self::new(History::replay(saved.opening, &saved.actions)?, saved.seat, saved.hand)?;
        saved.score.map_or(Ok(view), |score| view.with_score(score))
    }
}
