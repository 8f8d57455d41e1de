//! The open-card solver: alpha-beta with a transposition table.

use crate::{Action, Position, Seat};

const TABLE_BITS: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    generation: u32,
    lower: i8,
    upper: i8,
}

/// Finds the game points of best play when both players see all cards, the talon's order too.
#[derive(Default)]
pub struct Solver {
    entries: Vec<Entry>,
    generation: u32,
    nodes: u64,
}

impl Solver {
    /// A solver. Keep it to reuse its memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The game points that the player to move wins, or minus those they lose.
    pub fn solve(&mut self, position: &Position) -> i8 {
        self.value_for(position, position.table.turn)
    }

    /// The same after each legal action, in index order.
    pub fn solve_actions(&mut self, position: &Position) -> Vec<(Action, i8)> {
        self.solve_among(position, position.legal_actions())
    }

    pub(crate) fn solve_among(&mut self, position: &Position, actions: crate::ActionSet) -> Vec<(Action, i8)> {
        self.generation += 1;
        actions
            .iter()
            .map(|action| (action, self.search_for(&position.after(action), position.table.turn, -3, 3)))
            .collect()
    }

    pub(crate) fn value_for(&mut self, position: &Position, seat: Seat) -> i8 {
        self.generation += 1;
        self.search_for(position, seat, -3, 3)
    }

    fn search_for(&mut self, position: &Position, seat: Seat, alpha: i8, beta: i8) -> i8 {
        self.nodes += 1;
        match position.table.outcome {
            Some(outcome) => outcome.value_for(seat),
            None if position.table.turn == seat => self.search(position, alpha, beta),
            None => -self.search(position, -beta, -alpha),
        }
    }

    fn search(&mut self, position: &Position, mut alpha: i8, mut beta: i8) -> i8 {
        let table = &position.table;
        if table.led.is_some() || (table.face_down == 0 && self.entries.is_empty()) {
            return self.best(position, alpha, beta);
        }
        self.entries.resize(1 << TABLE_BITS, Entry::default());
        let key = (0..2).fold(0, |key, seat| {
            key << 27
                | u64::from(position.hidden.hands[seat].bits()) << 7
                | u64::from(table.points[seat] + table.pending[seat])
        });
        let closing = table.closing.map_or(0, |closing| u64::from(closing.stake) << 1 | closing.by as u64);
        let key = key << 10
            | u64::from(table.face_down / 2) << 7
            | closing << 4
            | (table.turn as u64) << 3
            | u64::from(table.has_trick[0]) << 2
            | u64::from(table.has_trick[1]) << 1
            | u64::from(table.face_up == Some(table.trump_jack()));
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize;
        let mut entry = self.entries[slot];
        if (entry.key, entry.generation) != (key, self.generation) {
            entry = Entry { key, generation: self.generation, lower: -3, upper: 3 };
        }
        if entry.lower >= beta || entry.lower == entry.upper {
            return entry.lower;
        }
        if entry.upper <= alpha {
            return entry.upper;
        }
        (alpha, beta) = (alpha.max(entry.lower), beta.min(entry.upper));
        let value = self.best(position, alpha, beta);
        if value > alpha {
            entry.lower = value;
        }
        if value < beta {
            entry.upper = value;
        }
        self.entries[slot] = entry;
        value
    }

    fn best(&mut self, position: &Position, alpha: i8, beta: i8) -> i8 {
        let mut best = -3;
        for action in position.legal_actions() {
            best = best.max(self.search_for(&position.after(action), position.table.turn, alpha.max(best), beta));
            if best >= beta {
                break;
            }
        }
        best
    }
}
