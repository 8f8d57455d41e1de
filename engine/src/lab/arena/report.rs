//! The sum of a run's pairs.

use std::time::Duration;

use super::pair::Pair;
use super::{Arena, ArenaResult, Fault, RecordedDeal};
use crate::support::{Tally, Z_95};

/// A result, with the faults and the deals behind it in the order of the games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArenaReport {
    /// How the first player did.
    pub result: ArenaResult,
    /// Each player's faults.
    pub faults: [Vec<Fault>; 2],
    /// Every deal, if that was asked for.
    pub records: Vec<RecordedDeal>,
}

#[derive(Default)]
pub(super) struct Totals {
    net: Tally,
    wins: Tally,
    games: u64,
    deals: u64,
    moves: [u64; 2],
    think_time: [Duration; 2],
    faults: [Vec<Fault>; 2],
    records: Vec<RecordedDeal>,
}

impl Totals {
    pub fn add(&mut self, pair: Pair) {
        self.net.add(pair.net);
        self.wins.add(pair.wins);
        self.games += 2;
        self.deals += pair.deals;
        self.records.extend(pair.records);
        for (side, faults) in pair.faults.into_iter().enumerate() {
            self.moves[side] += pair.moves[side];
            self.think_time[side] += pair.think_time[side];
            self.faults[side].extend(faults);
        }
    }

    pub fn report(self, arena: &Arena) -> ArenaReport {
        /// One game that goes the other way is half of a pair.
        const WIN_SWING: f64 = 0.5;
        let Self { net, wins, games, deals, moves, think_time, faults, records } = self;
        let (mean, margin) = (net.mean(), Z_95 * net.wary_error(arena.swing()));
        let (win_rate, win_margin) = (wins.mean(), Z_95 * wins.wary_error(WIN_SWING));
        let interval = (mean - margin, mean + margin);
        let win_interval = ((win_rate - win_margin).max(0.0), (win_rate + win_margin).min(1.0));
        let result = ArenaResult { games, deals, mean, interval, win_rate, win_interval, moves, think_time };
        ArenaReport { result, faults, records }
    }
}
