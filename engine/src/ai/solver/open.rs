//! The open-card solver: null-window alpha-beta with a transposition table.

use super::ordering::ordered;
use super::transpositions::TranspositionTable;
use super::{Goal, strict};
use crate::cards::{Action, ActionSet, Seat};
use crate::rules::Position;

/// Finds the game points of best play when both players see all cards, the talon's order too.
#[derive(Default)]
pub struct Solver {
    transpositions: TranspositionTable,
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
        self.transpositions.forget();
        actions.iter().map(|action| (action, self.value(&position.after(action), position.table.turn))).collect()
    }

    pub(crate) fn value_for(&mut self, position: &Position, seat: Seat) -> i8 {
        self.transpositions.forget();
        self.value(position, seat)
    }

    /// The same, reusing what was learnt: the position must come from the same cards as those before.
    fn value(&mut self, position: &Position, seat: Seat) -> i8 {
        if let Some(closing) = position.table.closing {
            let winner = self.winner(position);
            return position.table.closed_for(closing, winner) as i8 * if winner == seat { 1 } else { -1 };
        }
        if position.table.face_down > 1 {
            self.transpositions.prepare();
        }
        let mut reaches = |seat, game_points| self.reaches(position, Goal { seat, game_points });
        // Goals of 2 come first, as those searches stop at 33 points.
        for (seat, sign) in [(seat, 1), (seat.other(), -1)] {
            if reaches(seat, 2) {
                return sign * (2 + i8::from(reaches(seat, 3)));
            }
        }
        if reaches(seat, 1) { 1 } else { -1 }
    }

    /// Whether the value for `seat` is above this one, by a single search.
    pub(super) fn exceeds(&mut self, position: &Position, seat: Seat, value: i8) -> bool {
        match value {
            -1.. => self.reaches(position, Goal { seat, game_points: value.max(0) as u8 + 1 }),
            _ => !self.reaches(position, Goal { seat: seat.other(), game_points: value.unsigned_abs() }),
        }
    }

    /// Who wins, whatever the game points.
    pub(crate) fn winner(&mut self, position: &Position) -> Seat {
        let seat = position.table.turn;
        if self.reaches(position, Goal { seat, game_points: 1 }) { seat } else { seat.other() }
    }

    #[inline(always)]
    fn reaches(&mut self, position: &Position, goal: Goal) -> bool {
        self.nodes += 1;
        match goal.verdict(&position.table) {
            Some(verdict) => verdict,
            None if position.table.led.is_some() => self.search(position, goal),
            None => self.lead(position, goal),
        }
    }

    fn lead(&mut self, position: &Position, goal: Goal) -> bool {
        if self.transpositions.is_unused() {
            return self.search(position, goal);
        }
        let probe = self.transpositions.probe(position, goal);
        probe.answer.unwrap_or_else(|| {
            let reached = self.search(position, goal);
            self.transpositions.store(probe, reached);
            reached
        })
    }

    fn search(&mut self, position: &Position, goal: Goal) -> bool {
        let table = &position.table;
        if !table.talon_is_open() && (table.led.is_some() || table.has_trick[table.turn]) {
            let (reached, nodes) = strict::reaches(position, goal);
            self.nodes += nodes;
            return reached;
        }
        let wanted = table.turn == goal.seat;
        let mut actions = position.legal_actions();
        if !(wanted && goal.points_can_hurt(&position.table)) {
            actions = actions.without_silent_marriages();
        }
        ordered(position, actions).any(|action| self.reaches(&position.after(action), goal) == wanted) == wanted
    }
}
