//! Two players compared on seat-swapped pairs of deals or matches.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::ai::Strategy;
use crate::cards::{Action, Deck};
use crate::deal::{Deal, View};
use crate::matches::{Contestant, Match, Target};
use crate::rules::Rules;
use crate::support::{Dice, Tally, Z_95, mix};

/// Why a player could not choose.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// Anything that can take a seat in the arena.
pub trait Player: Sync {
    /// The action for a view in which the player is to move. The seed is for its random choices.
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError>;
}

impl Player for Strategy {
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError> {
        self.choose(view, seed).ok_or_else(|| "the viewer is not to move".into())
    }
}

/// What to play. The result follows from these settings and the players, whatever the threads.
#[derive(Clone, Copy)]
pub struct Arena {
    /// The number of deals or matches, rounded up to whole pairs.
    pub games: u64,
    /// Play whole matches to this target, and not single deals.
    pub matches_to: Option<Target>,
    /// The rules.
    pub rules: Rules,
    /// Fixes the cards and the players' seeds.
    pub seed: u64,
    /// The threads to play on, the caller's included.
    pub threads: NonZeroUsize,
    /// Reads the CPU time of the calling thread, to measure thinking.
    pub clock: Option<fn() -> Duration>,
}

/// How the first player did against the second.
#[derive(Clone, Debug, PartialEq)]
pub struct ArenaResult {
    /// The deals or matches played.
    pub games: u64,
    /// The deals played, also within matches.
    pub deals: u64,
    /// Net game points a deal, or a match.
    pub mean: f64,
    /// The 95% interval of `mean`, with each pair as one sample.
    pub interval: (f64, f64),
    /// The share of deals or matches won.
    pub win_rate: f64,
    /// The 95% interval of `win_rate`.
    pub win_interval: (f64, f64),
    /// The actions that each player chose.
    pub moves: [u64; 2],
    /// Each player's thinking time; zero without a clock.
    pub think_time: [Duration; 2],
}

/// Why an arena run gave no result.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    /// The number of games is 0, or above [`Arena::MAX_GAMES`].
    #[error("the number of deals or matches must be from 1 to {}", Arena::MAX_GAMES)]
    Games,
    /// The progress callback asked to stop.
    #[error("the run was stopped")]
    Stopped,
    /// A player failed, or chose an illegal action.
    #[error("player {} failed: {cause}", ["A", "B"][*player])]
    Player {
        /// 0 for the first player, 1 for the second.
        player: usize,
        /// The deal as it stood, with that player to move.
        deal: Box<Deal>,
        /// The view that the player was given.
        view: Box<View>,
        /// Its own error, or an [`IllegalAction`](crate::rules::IllegalAction).
        cause: PlayerError,
    },
}

/// How the first player did in two games with the same cards.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct PairResult {
    net: i32,
    wins: u8,
}

/// Whole-number totals, so that the order in which threads finish cannot change the result.
#[derive(Default)]
struct Totals {
    /// How many pairs ended in each way.
    pairs: std::collections::BTreeMap<PairResult, u64>,
    deals: u64,
    moves: [u64; 2],
    think_time: [Duration; 2],
}

impl Totals {
    fn merged(mut self, other: Self) -> Self {
        other.pairs.into_iter().for_each(|(result, count)| *self.pairs.entry(result).or_default() += count);
        self.deals += other.deals;
        for player in 0..2 {
            self.moves[player] += other.moves[player];
            self.think_time[player] += other.think_time[player];
        }
        self
    }

    fn result(self) -> ArenaResult {
        let tally = |value: fn(&PairResult) -> f64| -> Tally {
            self.pairs.iter().flat_map(|(pair, &count)| (0..count).map(move |_| value(pair) / 2.0)).collect()
        };
        let (net, wins) = (tally(|pair| pair.net.into()), tally(|pair| pair.wins.into()));
        let (mean, margin) = (net.mean(), Z_95 * net.error());
        let Self { deals, moves, think_time, .. } = self;
        ArenaResult {
            games: 2 * self.pairs.values().sum::<u64>(),
            deals,
            mean,
            interval: (mean - margin, mean + margin),
            win_rate: wins.mean(),
            win_interval: wins.share_interval(),
            moves,
            think_time,
        }
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Arena {
    /// The most deals or matches in one run.
    pub const MAX_GAMES: u64 = 1_000_000_000;

    /// This many single deals under the default rules, with seed 0, on one thread.
    pub fn deals(games: u64) -> Self {
        Self { games, matches_to: None, rules: Rules::SNAPS, seed: 0, threads: NonZeroUsize::MIN, clock: None }
    }

    /// Plays the games. After each of its own pairs the calling thread tells `progress` how many
    /// games are done, and the run stops if that returns `false`.
    pub fn run(
        &self,
        players: [&dyn Player; 2],
        mut progress: impl FnMut(u64) -> bool,
    ) -> Result<ArenaResult, ArenaError> {
        if !(1..=Self::MAX_GAMES).contains(&self.games) {
            return Err(ArenaError::Games);
        }
        let pairs = self.games.div_ceil(2);
        let (next, done, stop) = (AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
        let work = |progress: &mut dyn FnMut(u64) -> bool| {
            // A thread ends when no pair is left to claim, on an error or on a panic. In each case, so do all.
            let _stop = SetOnDrop(&stop);
            let mut totals = Totals::default();
            let claimed = std::iter::from_fn(|| (!stop.load(Relaxed)).then(|| next.fetch_add(1, Relaxed)));
            let outcome = claimed.take_while(|&pair| pair < pairs).try_for_each(|pair| {
                self.play_pair(players, pair, &mut totals)?;
                if progress(done.fetch_add(2, Relaxed) + 2) { Ok(()) } else { Err(ArenaError::Stopped) }
            });
            outcome.map(|()| totals)
        };
        std::thread::scope(|scope| {
            // A thread that the system refuses only makes the run slower.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, || work(&mut |_| true)).ok();
            let others: Vec<_> = (1..pairs.min(self.threads.get() as u64)).map_while(spawn).collect();
            let own = work(&mut progress)?;
            others.into_iter().try_fold(own, |totals, thread| {
                Ok(totals.merged(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?))
            })
        })
        .map(Totals::result)
    }

    fn play_pair(&self, players: [&dyn Player; 2], pair: u64, totals: &mut Totals) -> Result<(), ArenaError> {
        let (pair_seed, mut result) = (mix(mix(0, self.seed), pair), PairResult::default());
        for leader in Contestant::BOTH {
            let cards = &mut Dice::new(pair_seed);
            let needed = self.matches_to.map(|target| [target.points(); 2]);
            let mut contest =
                Match::new(self.rules, needed, leader, Deck::shuffled(cards)).expect("a target is a score");
            while let Some(mover) = contest.mover() {
                self.play_turn(&mut contest, mover, players[mover], mix(pair_seed, 1), totals)?;
                contest.deal_again(|_| Deck::shuffled(cards));
            }
            for deal in contest.deals() {
                result.net +=
                    deal.table().outcome.map_or(0, |outcome| outcome.value_for(deal.seat(Contestant::A)).into());
                totals.deals += 1;
            }
            result.wins += u8::from(contest.winner() == Some(Contestant::A));
        }
        *totals.pairs.entry(result).or_default() += 1;
        Ok(())
    }

    fn play_turn(
        &self,
        contest: &mut Match,
        mover: Contestant,
        player: &dyn Player,
        seed: u64,
        totals: &mut Totals,
    ) -> Result<(), ArenaError> {
        let now = || self.clock.map_or(Duration::ZERO, |clock| clock());
        let (view, start) = (contest.view(mover), now());
        let chosen = player.act(&view, seed);
        totals.think_time[mover] += now().saturating_sub(start);
        totals.moves[mover] += 1;
        chosen.and_then(|action| Ok(contest.play(action)?)).map(drop).map_err(|cause| ArenaError::Player {
            player: mover as usize,
            deal: contest.current().deal.into(),
            view: view.into(),
            cause,
        })
    }
}
