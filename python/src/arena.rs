//! The engine's arena, with seats for Python functions.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use schnapps_engine::{Action, Arena, ArenaError, Player, PlayerError, Rules, Strategy, View, mix};

use crate::arguments::{Argument, In, Seed, deserialize, whole_number};
use crate::deal::PyDeal;
use crate::errors::{exception, illegal, invalid};
use crate::objects::Object;
use crate::signals::{Signals, TICK, interruptible};
use crate::view::PyView;

/// Looks after Ctrl-C and the progress bar. It is asked at every move, since one pair of
/// matches between slow players can take minutes.
struct Watch<'a> {
    /// Only the calling thread can see a signal.
    caller: ThreadId,
    signals: Mutex<&'a mut Signals>,
    stopped: AtomicBool,
    done: AtomicU64,
    progress: &'a Py<PyAny>,
}

impl Watch<'_> {
    fn may_go_on(&self) -> bool {
        thread_local!(static THREAD: ThreadId = thread::current().id());
        if THREAD.with(|&thread| thread == self.caller) {
            let report = |py: Python<'_>| self.progress.call1(py, (self.done.load(Relaxed),)).map(drop);
            if !self.signals.lock().unwrap_or_else(PoisonError::into_inner).allow_and(report) {
                self.stopped.store(true, Relaxed);
            }
        }
        !self.stopped.load(Relaxed)
    }

    /// Leaves the work to another thread, and only watches. A caller that took a share of it would see
    /// no signal once that share was done.
    fn over<T: Send>(&self, work: impl Fn() -> T + Sync) -> T {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let _until_the_end = working;
                work()
            });
            let Ok(worker) = worker else { return work() };
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                self.may_go_on();
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// A built-in player with a seed of its own, or a function from a view to an action.
#[derive(FromPyObject)]
pub enum Entrant {
    BuiltIn(In<Strategy>, u64),
    Function(Py<PyAny>),
}

struct Watched<'a, 'signals> {
    entrant: &'a Entrant,
    watch: &'a Watch<'signals>,
}

impl Player for Watched<'_, '_> {
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError> {
        match self.entrant {
            _ if !self.watch.may_go_on() => Err(ArenaError::Stopped.into()),
            Entrant::BuiltIn(In(strategy), own_seed) => {
                // Seed 0 plays as the bare name does, here and in `schnapps arena`.
                let seed = if *own_seed == 0 { seed } else { mix(seed, *own_seed) };
                let action = strategy.choose_while(view, seed, || self.watch.may_go_on());
                action.ok_or_else(|| ArenaError::Stopped.into())
            }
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
    progress.call1(py, (0,))?;
    let outcome = interruptible(py, |signals| {
        let watch = &Watch {
            caller: thread::current().id(),
            signals: signals.into(),
            stopped: false.into(),
            done: 0.into(),
            progress: &progress,
        };
        let [a, b] = players.each_ref().map(|entrant| Watched { entrant, watch });
        let note_progress = |done| {
            watch.done.store(done, Relaxed);
            true
        };
        let run = || arena.run([&a, &b], note_progress);
        Some(if arena.threads.get() == 1 { run() } else { watch.over(run) })
    })?;
    let result = outcome.map_err(|error| failure(py, error, &names))?;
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

fn failure(py: Python<'_>, error: ArenaError, names: &[String; 2]) -> PyErr {
    let ArenaError::Player { player, deal, view, cause } = error else { return invalid(error) };
    let cause = cause.downcast::<PyErr>().map_or_else(invalid, |raised| *raised);
    // Ctrl-C and `sys.exit` inside a bot are no fault of the bot.
    if !cause.is_instance_of::<PyException>(py) {
        return cause;
    }
    let details = (&names[player], cause.into_value(py), PyDeal(*deal), PyView(*view));
    exception(|py, package| package.error_from_bot.call1(py, details))
}
