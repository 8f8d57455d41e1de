//! All that happened in the open: where a deal started, each action since, and where it stands.

use crate::board::Board;
use crate::invalid::ensure;
use crate::opening::Opening;
use crate::{Action, Card, CardSet, Invalid, Rules, Seat, Step, Table};

/// Twenty cards, one exchange and one close.
const MOST_ACTIONS: usize = 22;

/// The public course of a deal. It holds no hidden card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct History {
    pub opening: Opening,
    pub board: Board,
    actions: [Action; MOST_ACTIONS],
    length: u8,
}

impl History {
    #[inline]
    pub fn dealt(rules: Rules, face_up: Card) -> Self {
        Self::starting(Opening::dealt(rules, face_up), Board::new(Table::dealt(rules, face_up)))
    }

    #[inline]
    fn starting(opening: Opening, board: Board) -> Self {
        Self { opening, board, actions: [Action::CLOSE; MOST_ACTIONS], length: 0 }
    }

    /// Replays actions without knowing the hands, and refuses what an onlooker knows to be wrong.
    pub fn replay(opening: Opening, actions: &[Action]) -> Result<Self, Invalid> {
        opening.validate()?;
        let mut history = Self::starting(opening, opening.board());
        for (number, &action) in (1..).zip(actions) {
            let board = &history.board;
            let seat = board.table.turn;
            let hand = board.known[seat] | (board.shown_by(action) & board.possible(seat));
            board.table.check(hand, action).map_err(|error| Invalid::new(format!("action {number}: {error}")))?;
            ensure!(
                hand.len() <= board.table.cards_held(seat).into(),
                "action {number}: {action} needs a card too many"
            );
            history.apply(action);
        }
        Ok(history)
    }

    /// Refuses a hand that the seat cannot hold after this history.
    pub fn check_hand(&self, seat: Seat, hand: CardSet) -> Result<(), Invalid> {
        let board = &self.board;
        let held = board.table.cards_held(seat);
        ensure!(hand.len() == usize::from(held), "the hand has {} cards where it must have {held}", hand.len());
        if let Some(card) = (hand - board.possible(seat)).first() {
            return Err(Invalid::new(format!("{card} cannot be in the hand after this play")));
        }
        if let Some(card) = (board.known[seat] - hand).first() {
            return Err(Invalid::new(format!("{card} was shown, so it must be in the hand")));
        }
        let (left, needed) = ((board.possible(seat.other()) - hand).len(), board.table.cards_held(seat.other()));
        ensure!(left >= needed.into(), "the opponent holds {needed} cards, but only {left} can be there");
        Ok(())
    }

    #[inline]
    pub fn apply(&mut self, action: Action) -> Step {
        self.actions[usize::from(self.length)] = action;
        self.length += 1;
        self.board.apply(action)
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions[..usize::from(self.length)]
    }

    /// Each action, with the board before it and what it did.
    pub fn steps(&self) -> impl Iterator<Item = (Board, Action, Step)> {
        self.actions().iter().scan(self.opening.board(), |board, &action| {
            let before = *board;
            Some((before, action, board.apply(action)))
        })
    }
}
