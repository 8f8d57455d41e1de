//! Every interval holds the truth at least 93 times in 100, by simulation. `--nocapture` shows the shares.

use schnapps_engine::*;

use crate::arena::{Bot, RANDOM, on_threads, rash};
use crate::arena_options::options;

const RUNS: u64 = 500;

/// `random`, except that in one of so many moves it does what `slip` does. Few slips make a rare, large difference.
struct Slipping(u64, fn(&View) -> Result<Action, PlayerError>);

impl Player for Slipping {
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError> {
        if mix(seed, view.hand().bits().into()).is_multiple_of(self.0) { self.1(view) } else { RANDOM.act(view, seed) }
    }
}

fn crash(_: &View) -> Result<Action, PlayerError> {
    Err("it crashed".into())
}

fn result(arena: Arena, player: &dyn Player) -> ArenaResult {
    arena.play([&player, &RANDOM], options(true, false), &|| true, |_| true).unwrap().result
}

fn coverage(case: &str, truth: f64, intervals: impl Iterator<Item = (f64, f64)>) -> f64 {
    let share = intervals.filter(|(low, high)| (low..=high).contains(&&truth)).count() as f64 / RUNS as f64;
    println!("{case}: {share} hold {truth:.3}");
    assert!(share >= 0.93, "{case}: only {share} hold {truth}");
    share
}

#[test]
fn the_arenas_intervals_hold_the_truth_from_ten_games_up() {
    let players: [(_, &dyn Player); 4] = [
        ("far apart", &Bot(rash)),
        ("nearly equal", &Slipping(50, rash)),
        ("crashes often", &Slipping(20, crash)),
        ("crashes seldom", &Slipping(500, crash)),
    ];
    for (name, player) in players {
        for (matches_to, many, sizes) in [(None, 100_000, &[10, 40, 200][..]), (Some(Target::Seven), 10_000, &[10, 30])]
        {
            let truth = result(Arena { matches_to, ..Arena::deals(many) }, player);
            for &games in sizes {
                let runs: Vec<_> =
                    (1..=RUNS).map(|seed| result(Arena { seed, matches_to, ..Arena::deals(games) }, player)).collect();
                let case = format!("{name}, {games} games to {matches_to:?}");
                let means = coverage(&case, truth.mean, runs.iter().map(|run| run.interval));
                let rates = coverage(&case, truth.win_rate, runs.iter().map(|run| run.win_interval));
                // With spread enough to go by, they are no wider than they need be.
                assert!(name != "far apart" || games < 200 || means.max(rates) < 0.985, "{means} and {rates}");
            }
        }
    }
}

fn compare(arena: Arena, player: &dyn Player, margin: f64) -> Comparison {
    arena.compare([&player, &RANDOM, &RANDOM], margin, options(true, false), &|| true, |_| true).unwrap()
}

#[test]
fn a_comparison_holds_the_truth_although_it_stops_by_itself() {
    for (slips, margin) in [(Slipping(1, rash), 0.4), (Slipping(30, crash), 0.3), (Slipping(120, crash), 0.15)] {
        let truth = result(Arena::deals(100_000), &slips).mean;
        let runs: Vec<_> =
            (1..=RUNS).map(|seed| compare(Arena { seed, ..Arena::deals(100_000) }, &slips, margin)).collect();
        assert!(runs.iter().all(|run| run.met && run.interval.1 - run.mean <= margin));
        coverage(&format!("one slip in {}, to {margin}", slips.0), truth, runs.iter().map(|run| run.interval));
    }
}

#[test]
fn a_comparison_stops_at_the_same_deal_on_any_threads_and_at_the_most_games() {
    let (slips, arena) = (Slipping(30, rash), Arena::deals(100_000));
    let found = compare(arena, &slips, 0.05);
    assert_eq!(found, compare(on_threads(4, arena), &slips, 0.05));
    let [first, second] = found.reports.map(|report| report.result);
    assert_eq!(first, result(Arena::deals(first.games), &slips));
    assert!(first.games < 5000 && (first.mean - second.mean - found.mean).abs() < 1e-12);
    let short = compare(Arena::deals(first.games - 2), &slips, 0.05);
    assert!(!short.met && short.reports[1].result.games == first.games - 2);
}

#[test]
fn a_comparison_names_the_player_that_failed_and_refuses_a_margin_that_cannot_be_met() {
    let (failing, arena) = (&Bot(crash) as &dyn Player, Arena::deals(10));
    for place in 0..3 {
        let mut entrants: [&dyn Entrant; 3] = [&RANDOM; 3];
        entrants[place] = &failing;
        let error = arena.compare(entrants, 0.1, ArenaOptions::default(), &|| true, |_| true).unwrap_err();
        assert!(matches!(error, RunError::Arena(ArenaError::Player { player, .. }) if player == place), "{error}");
    }
    for margin in [0.0, -1.0, f64::NAN] {
        let error = arena.compare([&RANDOM; 3], margin, ArenaOptions::default(), &|| true, |_| true).unwrap_err();
        assert!(error.to_string().contains("above 0"));
    }
}
