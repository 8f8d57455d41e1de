//! Exact values: with all cards open, and on a view with at most one face-down card.

mod endgame;
mod open;
mod strict;

pub(crate) use endgame::{Utility, Worlds};
pub use open::Solver;

use crate::{Position, Seat, Table};

/// The question that a search answers: can this seat win at least this many game points?
#[derive(Clone, Copy)]
struct Goal {
    seat: Seat,
    game_points: u8,
}

impl Goal {
    /// The answer, if the table alone gives it.
    #[inline(always)]
    fn verdict(self, table: &Table) -> Option<bool> {
        if let Some(outcome) = table.outcome {
            return Some(outcome.winner == self.seat && outcome.game_points >= self.game_points);
        }
        let most = match table.closing {
            None => table.owed_by(self.seat.other()),
            Some(closing) if closing.by == self.seat => closing.stake,
            Some(closing) => table.forfeit(closing.stake),
        };
        (most < self.game_points).then_some(false)
    }
}

/// Who wins with open cards, in a position whose talon is closed or used up.
pub(crate) fn strict_winner(position: &Position) -> Seat {
    let seat = position.table.turn;
    if strict::reaches(position, Goal { seat, game_points: 1 }, &mut 0) { seat } else { seat.other() }
}
