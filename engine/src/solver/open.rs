//! The open-card solver: null-window alpha-beta with a transposition table.

use super::{Goal, strict};
use crate::{Action, ActionSet, Position, Seat};

const TABLE_BITS: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    generation: u32,
    reached: bool,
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

    pub(crate) fn solve_among(&mut self, position: &Position, actions: ActionSet) -> Vec<(Action, i8)> {
        self.generation += 1;
        actions.iter().map(|action| (action, self.value(&position.after(action), position.table.turn))).collect()
    }

    pub(crate) fn value_for(&mut self, position: &Position, seat: Seat) -> i8 {
        self.generation += 1;
        self.value(position, seat)
    }

    fn value(&mut self, position: &Position, seat: Seat) -> i8 {
        let winner = if self.reaches(position, Goal { seat, game_points: 1 }) { seat } else { seat.other() };
        let more = (2..=3).take_while(|&game_points| self.reaches(position, Goal { seat: winner, game_points }));
        (1 + more.count() as i8) * if winner == seat { 1 } else { -1 }
    }

    fn reaches(&mut self, position: &Position, goal: Goal) -> bool {
        let table = &position.table;
        if !table.talon_is_open() {
            return strict::reaches(position, goal, &mut self.nodes);
        }
        self.nodes += 1;
        if let Some(verdict) = goal.verdict(table) {
            return verdict;
        }
        if table.led.is_some() {
            return self.search(position, goal);
        }
        self.entries.resize(1 << TABLE_BITS, Entry::default());
        let key = (0..2).fold(0, |key, seat| {
            key << 27
                | u64::from(position.hidden.hands[seat].bits()) << 7
                | u64::from(table.points[seat] + table.pending[seat])
        });
        let key = key << 10
            | u64::from(table.face_down / 2) << 7
            | u64::from(goal.game_points) << 5
            | (goal.seat as u64) << 4
            | (table.turn as u64) << 3
            | u64::from(table.has_trick[0]) << 2
            | u64::from(table.has_trick[1]) << 1
            | u64::from(table.face_up == Some(table.trump_jack()));
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize;
        let entry = self.entries[slot];
        if (entry.key, entry.generation) == (key, self.generation) {
            return entry.reached;
        }
        let reached = self.search(position, goal);
        self.entries[slot] = Entry { key, generation: self.generation, reached };
        reached
    }

    fn search(&mut self, position: &Position, goal: Goal) -> bool {
        let table = &position.table;
        let wanted = table.turn == goal.seat;
        let legal = position.legal_actions();
        let cards = legal.played_cards();
        let winners = match table.led {
            Some(led) => cards & table.beating(led),
            None => cards
                .iter()
                .filter(|&card| (table.beating(card) & position.hand(table.turn.other())).is_empty())
                .collect(),
        };
        let calls = legal.minus(ActionSet::plays(cards));
        let mut actions = [calls, ActionSet::plays(winners), ActionSet::plays(cards - winners)].into_iter().flatten();
        actions.any(|action| self.reaches(&position.after(action), goal) == wanted) == wanted
    }
}
