//! `schnapps arena`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::value_parser;
use cpu_time::ThreadTime;
use schnapps_engine::{Arena, ArenaResult, Rules, Strategy, Target};
use serde_json::{Value, json};

use crate::cli::failure::Failure;
use crate::cli::game_args;

const MOST_THREADS: i64 = 1024;
const PROGRESS_EVERY: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    /// The player whose result is given: random, beginner, intermediate, expert, master or pimc:N
    a: Strategy,
    /// Its opponent
    b: Strategy,
    /// The number of single deals, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=Arena::MAX_GAMES))]
    deals: u64,
    /// Play this many whole matches, in place of single deals
    #[arg(long, value_name = "N", conflicts_with = "deals", value_parser = value_parser!(u64).range(1..=Arena::MAX_GAMES))]
    matches: Option<u64>,
    /// With --matches, the score to count down from: 7 (the default) or 9
    #[arg(long, requires = "matches", conflicts_with = "deals", value_parser = game_args::target)]
    target: Option<Target>,
    /// snaps, austrian, sharp, or a JSON object of rule switches
    #[arg(long, default_value = "snaps", value_parser = game_args::rules)]
    rules: Rules,
    /// Fixes the cards and the players' choices, whatever the threads
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

/// A finished run.
struct Report {
    players: [Strategy; 2],
    arena: Arena,
    result: ArenaResult,
    elapsed: Duration,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let all_cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let arena = Arena {
        games: args.matches.unwrap_or(args.deals),
        matches_to: args.matches.map(|_| args.target.unwrap_or_default()),
        rules: args.rules,
        seed: args.seed,
        threads: args.threads.and_then(|threads| NonZeroUsize::new(threads.into())).unwrap_or_else(all_cores),
        clock: Some(|| ThreadTime::now().as_duration()),
    };
    let start = Instant::now();
    let result = play_showing_progress(&arena, args.a, args.b)?;
    let report = Report { players: [args.a, args.b], arena, result, elapsed: start.elapsed() };
    let out = &mut io::stdout();
    Ok(if args.json { writeln!(out, "{}", report.to_json()) } else { report.write(out) }?)
}

fn play_showing_progress(arena: &Arena, a: Strategy, b: Strategy) -> Result<ArenaResult, Failure> {
    let (watched, mut last_shown, mut width) = (io::stderr().is_terminal(), Instant::now(), 0);
    let result = arena.run([&a, &b], |done| {
        if watched && last_shown.elapsed() >= PROGRESS_EVERY {
            let line = format!("\r{done} of {} played", arena.games);
            let _ = io::stderr().write_all(line.as_bytes());
            (last_shown, width) = (Instant::now(), line.len());
        }
        true
    });
    if width > 0 {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
    Ok(result?)
}

impl Report {
    /// The unbounded interval of a single pair becomes `[null, null]`.
    fn to_json(&self) -> Value {
        let Self { players, arena, result, elapsed } = self;
        json!({
            "player": players[0].to_string(),
            "opponent": players[1].to_string(),
            "rules": arena.rules,
            "target": arena.matches_to,
            "seed": arena.seed,
            "threads": arena.threads,
            "matches": arena.matches_to.map(|_| result.games),
            "deals": result.deals,
            "mean": result.mean,
            "interval": result.interval,
            "win_rate": result.win_rate,
            "win_interval": result.win_interval,
            "moves": result.moves,
            "cpu_seconds": result.think_time.map(|time| time.as_secs_f64()),
            "elapsed_seconds": elapsed.as_secs_f64(),
        })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { players: [a, b], arena, result, elapsed } = self;
        let (one, many) = if arena.matches_to.is_some() { ("match", "matches") } else { ("deal", "deals") };
        let target = arena.matches_to.map(|target| format!(" to {}", target.points())).unwrap_or_default();
        writeln!(out, "{a} against {b}: {} {many}{target}, {} rules, seed {}", result.games, arena.rules, arena.seed)?;
        let mut row = |label: String, figures: String| writeln!(out, "  {label:<21}{figures}");
        let (mean, (low, high)) = (result.mean, result.interval);
        row(format!("game points a {one}"), format!("{mean:+.3} (95% interval {low:+.3} to {high:+.3})"))?;
        let [rate, low, high] =
            [result.win_rate, result.win_interval.0, result.win_interval.1].map(|share| 100.0 * share);
        row(format!("{many} won"), format!("{rate:.1}% (95% interval {low:.1}% to {high:.1}%)"))?;
        for ((player, time), moves) in [a, b].into_iter().zip(result.think_time).zip(result.moves) {
            row(format!("CPU of {player}"), format!("{time:.2?} ({:.1?} a move)", time.div_f64(moves as f64)))?;
        }
        row("elapsed".into(), format!("{elapsed:.2?} (threads: {})", arena.threads))
    }
}
