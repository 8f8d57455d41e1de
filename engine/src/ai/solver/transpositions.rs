//! The transposition table.
//!
//! Play reaches the same cards in many ways, which differ only in the points. A goal that is reached
//! with some points is reached with more, or against fewer, so one entry serves many positions.

use super::Goal;
use crate::rules::Position;

const SLOT_BITS: u32 = 14;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    generation: u32,
    /// Points of the goal's seat and of the other with which the goal was reached,
    reached: [u8; 2],
    /// and with which it was missed.
    missed: [u8; 2],
}

/// What is known of positions on lead, all from one deal.
#[derive(Default)]
pub(super) struct TranspositionTable {
    entries: Vec<Entry>,
    generation: u32,
}

pub(super) struct Probe {
    pub answer: Option<bool>,
    entry: Entry,
    slot: usize,
    points: [u8; 2],
}

impl TranspositionTable {
    /// Starts on another deal.
    pub fn forget(&mut self) {
        self.generation = (self.generation + 1) % (1 << 24);
        if self.generation == 0 {
            self.entries.clear();
        }
    }

    /// Makes room for a search.
    pub fn prepare(&mut self) {
        self.entries.resize(1 << SLOT_BITS, Entry::default());
    }

    /// Whether no table has been needed yet. Small problems are solved sooner than one is cleared.
    pub fn is_unused(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn probe(&mut self, position: &Position, goal: Goal) -> Probe {
        let table = &position.table;
        let points = goal.seat.first_of(table.points);
        let talon = match table.closing {
            Some(closing) => 14 + closing.by as u32,
            None => u32::from(table.face_down.div_ceil(2)) << 1 | u32::from(table.face_up == Some(table.trump_jack())),
        };
        let fields = [
            (position.hidden.hands[0].bits(), 20),
            (position.hidden.hands[1].bits(), 20),
            (talon, 4),
            (table.turn as u32, 1),
            (goal.seat as u32, 1),
            (goal.game_points.into(), 2),
            (table.has_trick[0].into(), 1),
            (table.has_trick[1].into(), 1),
            ((table.pending[0] / 20).into(), 3),
            ((table.pending[1] / 20).into(), 3),
        ];
        let key = fields.into_iter().fold(0, |key, (value, bits)| key << bits | u64::from(value));
        // Where points can hurt, each total gets an entry of its own.
        let own_total = if goal.points_can_hurt(table) { u32::from(points[0]) + 1 } else { 0 };
        let generation = self.generation << 8 | own_total;
        let hash = (key ^ u64::from(own_total) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (hash >> (64 - SLOT_BITS)) as usize;
        let mut entry = self.entries[slot];
        if (entry.key, entry.generation) != (key, generation) {
            entry = Entry { key, generation, reached: [u8::MAX, 0], missed: [0, u8::MAX] };
        }
        let at_least = |a: [u8; 2], b: [u8; 2]| a[0] >= b[0] && a[1] <= b[1];
        let reached = at_least(points, entry.reached);
        let answer = (reached || at_least(entry.missed, points)).then_some(reached);
        Probe { answer, entry, slot, points }
    }

    #[inline]
    pub fn store(&mut self, Probe { mut entry, slot, points, .. }: Probe, reached: bool) {
        if reached {
            entry.reached = points;
        } else {
            entry.missed = points;
        }
        self.entries[slot] = entry;
    }
}
