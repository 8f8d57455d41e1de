//! Taking a move back.

use super::journal::Turn;
use super::settings::YOU;
use super::{Event, EventKind, Game, GameError};

impl Game {
    /// The most undos in one match. It bounds the size of a saved game.
    pub const MAX_UNDOS: usize = 200;

    /// Goes back to the player's previous decision in the running deal, as a new version. The cards
    /// stay as they lie, so it marks the game as assisted.
    pub fn undo(&mut self) -> Result<&[Event], GameError> {
        let kept = self.undo_point()?;
        self.forget_events();
        self.take_back(kept);
        Ok(&self.events)
    }

    /// Whether a hint or an undo was used.
    pub fn assisted(&self) -> bool {
        self.journal.hinted || self.journal.undos() > 0
    }

    /// The number of the running deal's actions that an undo would keep.
    pub(super) fn undo_point(&self) -> Result<usize, GameError> {
        self.check_playing()?;
        let kept = self.current().decisions(YOU).last().ok_or(GameError::NothingToUndo)?;
        if self.journal.undos() < Self::MAX_UNDOS { Ok(kept) } else { Err(GameError::TooManyUndos) }
    }

    /// Undoes all but this many of the running deal's actions.
    pub(super) fn take_back(&mut self, kept: usize) {
        let undone = *self.current();
        self.contest.current = undone.rewound(kept);
        self.journal.turns.push(Turn::Undone);
        self.emit(|_| EventKind::Undone { actions: undone.deal.actions()[kept..].to_vec() });
    }
}
