//! A game made again from its journal.

use super::Game;
use super::journal::{Actions, Journal, Turn};
use super::settings::{COMPUTER, YOU};
use crate::support::{Invalid, ensure};

impl Game {
    /// The game of a journal that was saved.
    pub(super) fn load(journal: Journal) -> Result<Self, Invalid> {
        let (decks, before_last) = (journal.decks.len(), journal.turns.len().saturating_sub(1));
        let game = Self::replay(journal, before_last as u64)?;
        let deals = game.current().number;
        ensure!(deals == decks, "there are {decks} decks for {deals} deals");
        Ok(game)
    }

    /// The game of a journal, with the events after version `told_since`.
    pub(super) fn replay(mut journal: Journal, told_since: u64) -> Result<Self, Invalid> {
        let room = Vec::with_capacity(journal.turns.len() + 1);
        let turns = std::mem::replace(&mut journal.turns, room);
        ensure!(matches!(turns.first(), Some(Turn::Played(_))), "the first turn is missing");
        let mut game = Self::dealt(journal, told_since);
        for (number, turn) in (1..).zip(turns) {
            game.replay_turn(turn, number == 1).map_err(|error| Invalid::new(format!("turn {number}: {error}")))?;
        }
        Ok(game)
    }

    fn replay_turn(&mut self, turn: Turn, is_first: bool) -> Result<(), Invalid> {
        let actions = match turn {
            Turn::Played(actions) => actions,
            Turn::Undone => return self.undo_point().map(|kept| self.take_back(kept)).map_err(Invalid::new),
            Turn::Resigned => return self.check_playing().map(|()| self.give_up()).map_err(Invalid::new),
        };
        if !is_first {
            ensure!(!actions.is_empty(), "it has no action");
            self.journal.turns.push(Turn::Played(Actions::new()));
        }
        for (index, action) in actions.into_iter().enumerate() {
            self.check(action).map_err(Invalid::new)?;
            let mover = if index == 0 && !is_first { YOU } else { COMPUTER };
            ensure!(self.contest.mover() == Some(mover), "{action} belongs to the next turn");
            self.apply(action);
        }
        ensure!(self.contest.mover() != Some(COMPUTER), "the computer's move is missing");
        Ok(())
    }
}
