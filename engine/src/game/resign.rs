//! Giving a match up.

use super::journal::Turn;
use super::{Event, EventKind, Game, GameError, Side};

impl Game {
    /// Ends the match with the computer as its winner, as a new version. The score and the record stay as they are.
    /// The running deal is never finished, so its hidden cards are never shown.
    pub fn resign(&mut self) -> Result<&[Event], GameError> {
        self.check_playing()?;
        self.forget_events();
        self.give_up();
        Ok(&self.events)
    }

    /// Whether the player gave the match up.
    pub fn resigned(&self) -> bool {
        self.journal.resigned()
    }

    pub(super) fn give_up(&mut self) {
        self.journal.turns.push(Turn::Resigned);
        self.emit(|_| EventKind::MatchEnded { winner: Side::Computer });
    }
}
