//! The engine's arena, with seats for Python functions.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use schnapps_engine::{Action, Arena, ArenaError, Player, PlayerError, Rules, Strategy, View, mix};

use crate::arguments::{Argument, In, Seed, deserialize, whole_number};
use crate::deal::PyDeal;
use crate::errors::{illegal, invalid};
use crate::objects::Object;
use crate::view::PyView;

/// Looks after Ctrl-C and the progress bar. It is asked before every move, since one pair of
/// matches between slow players can take minutes.
struct Watch {
    /// Only the calling thread can see a signal.
    caller: ThreadId,
    started: Instant,
    /// When to look again, in ticks since the start.
    next_tick: AtomicU64,
    done: AtomicU64,
    progress: Py<PyAny>,
    interruption: OnceLock<PyErr>,
}

impl Watch {
    const TICK: Duration = Duration::from_millis(50);

    fn may_go_on(&self) -> bool {
        thread_local!(static THREAD: ThreadId = thread::current().id());
        if THREAD.with(|&thread| thread == self.caller) {
            let tick = (self.started.elapsed().as_millis() / Self::TICK.as_millis()) as u64;
            if tick >= self.next_tick.load(Relaxed) {
                self.next_tick.store(tick + 1, Relaxed);
                let look = |py: Python<'_>| {
                    py.check_signals()?;
                    self.progress.call1(py, (self.done.load(Relaxed),)).map(drop)
                };
                if let Err(error) = Python::attach(look) {
                    self.interruption.get_or_init(|| error);
                }
            }
        }
        self.interruption.get().is_none()
    }
}

/// A built-in player with a seed of its own, or a function from a view to an action.
#[derive(FromPyObject)]
pub enum Entrant {
    BuiltIn(In<Strategy>, u64),
    Function(Py<PyAny>),
}

struct Watched<'a>(&'a Entrant, &'a Watch);

impl Player for Watched<'_> {
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError> {
        match self.0 {
            _ if !self.1.may_go_on() => Err(ArenaError::Stopped.into()),
            // Seed 0 plays as the bare name does, here and in `schnapps arena`.
            Entrant::BuiltIn(strategy, 0) => strategy.0.act(view, seed),
            Entrant::BuiltIn(strategy, own_seed) => strategy.0.act(view, mix(seed, *own_seed)),
            Entrant::Function(function) => Ok(Python::attach(|py| {
                let action = Action::read(&function.bind(py).call1((PyView(*view),))?)?;
                let checked = view.table().check(view.hand(), action);
                checked.map(|()| action).map_err(|cause| illegal(cause, cause, view.legal_actions()))
            })?),
        }
    }
}

/// The fields of `ArenaResult` that were measured.
#[derive(IntoPyObject)]
pub struct Figures {
    deals: u64,
    mean: f64,
    interval: (f64, f64),
    win_rate: f64,
    win_interval: (f64, f64),
}

/// Plays `games` deals, or matches to `target`, and calls `progress` with the number done.
#[pyfunction]
#[pyo3(signature = (players, names, *, games, target, rules, seed, threads, progress))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn run_arena(
    py: Python<'_>,
    players: [Entrant; 2],
    names: [String; 2],
    games: u64,
    target: Option<&Object<'_>>,
    rules: In<Rules>,
    seed: In<Seed>,
    threads: Option<&Object<'_>>,
    progress: Py<PyAny>,
) -> PyResult<Figures> {
    let arena = Arena {
        matches_to: target.map(deserialize).transpose()?,
        rules: rules.0,
        seed: seed.0.0,
        threads: thread_count(threads)?,
        ..Arena::deals(games)
    };
    let watch = Watch {
        caller: thread::current().id(),
        started: Instant::now(),
        next_tick: 0.into(),
        done: 0.into(),
        progress,
        interruption: OnceLock::new(),
    };
    let [a, b] = players.each_ref().map(|player| Watched(player, &watch));
    let note_progress = |done| {
        watch.done.store(done, Relaxed);
        true
    };
    let outcome = py.detach(|| arena.run([&a, &b], note_progress));
    if let Some(interruption) = watch.interruption.into_inner() {
        return Err(interruption);
    }
    let result = outcome.map_err(|error| exception(py, error, &names).unwrap_or_else(|failure| failure))?;
    Ok(Figures {
        deals: result.deals,
        mean: result.mean,
        interval: result.interval,
        win_rate: result.win_rate,
        win_interval: result.win_interval,
    })
}

/// The number of deals or matches that are played when the parameter with this name asks for `value`.
#[pyfunction]
pub fn whole_pairs(name: &str, value: &Object<'_>) -> PyResult<u64> {
    let games = whole_number(name, value).ok().filter(|games| (1..=Arena::MAX_GAMES).contains(games));
    games.map(|games| games.next_multiple_of(2)).ok_or_else(|| invalid(ArenaError::Games))
}

fn thread_count(threads: Option<&Object<'_>>) -> PyResult<NonZeroUsize> {
    const MOST_THREADS: u64 = 1024;
    let Some(threads) = threads else { return Ok(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)) };
    let count = whole_number("threads", threads)?;
    NonZeroUsize::new(count as usize)
        .filter(|_| count <= MOST_THREADS)
        .ok_or_else(|| invalid(format!("threads must be from 1 to {MOST_THREADS}, not {count}")))
}

fn exception(py: Python<'_>, error: ArenaError, names: &[String; 2]) -> PyResult<PyErr> {
    let ArenaError::Player { player, deal, view, cause } = error else { return Ok(invalid(error)) };
    let cause = cause.downcast::<PyErr>().map_or_else(invalid, |raised| *raised);
    // Ctrl-C and `sys.exit` inside a bot are no fault of the bot.
    if !cause.is_instance_of::<PyException>(py) {
        return Ok(cause);
    }
    let details = (&names[player], cause.into_value(py), PyDeal(*deal), PyView(*view));
    Ok(PyErr::from_value(py.import("schnapps.errors")?.call_method1("_from_bot", details)?))
}
