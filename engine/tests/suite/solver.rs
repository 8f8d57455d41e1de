//! The solvers against searches that are too plain to be wrong.

use std::collections::{BTreeSet, HashMap};

use schnapps_engine::*;

use crate::support::*;

fn after_action(mut position: Position, action: Action) -> Position {
    position.play(action).unwrap();
    position
}

/// Minimax for seat 0, with no pruning. It remembers only whole positions.
fn minimax(position: Position, seen: &mut HashMap<Position, i8>) -> i8 {
    if let Some(outcome) = position.table().outcome() {
        return outcome.value_for(Seat::First);
    }
    if let Some(&value) = seen.get(&position) {
        return value;
    }
    let values = position.legal_actions().iter().map(|action| minimax(after_action(position, action), seen));
    let value = if position.table().turn() == Seat::First { values.max() } else { values.min() }.unwrap();
    seen.insert(position, value);
    value
}

fn assert_agrees(position: Position, solver: &mut Solver, seen: &mut HashMap<Position, i8>) {
    let sign = if position.table().turn() == Seat::First { 1 } else { -1 };
    assert_eq!(solver.solve(&position), sign * minimax(position, seen), "{position:?}");
    for (action, value) in solver.solve_actions(&position) {
        assert_eq!(value, sign * minimax(after_action(position, action), seen), "{action} in {position:?}");
    }
}

#[test]
fn the_solver_agrees_with_minimax_on_late_positions() {
    let (mut solver, mut checked) = (Solver::new(), 0);
    for states in random_deals(40) {
        let mut seen = HashMap::new();
        for deal in states.iter().filter(|deal| deal.table().face_down() <= 1 || deal.table().closing().is_some()) {
            assert_agrees(deal.position(), &mut solver, &mut seen);
            checked += 1;
        }
    }
    assert!(checked > 1000);
}

/// Only from here on does the table answer for other point totals than those that it was given.
#[test]
fn the_solver_agrees_with_minimax_two_tricks_before_the_talon_ends() {
    let (mut solver, mut checked) = (Solver::new(), 0);
    for states in random_deals(20).step_by(3) {
        if let Some(deal) = states.iter().find(|deal| deal.table().face_down() == 3 && deal.table().talon_is_open()) {
            assert_agrees(deal.position(), &mut solver, &mut HashMap::new());
            checked += 1;
        }
    }
    assert!(checked > 10);
}

#[test]
fn a_fresh_deal_is_worth_the_best_of_its_actions_solved_one_by_one() {
    let mut solver = Solver::new();
    for states in random_deals(10) {
        let position = states[0].position();
        let alone = |action| {
            let next = after_action(position, action);
            Solver::new().solve(&next) * if next.table().turn() == Seat::First { 1 } else { -1 }
        };
        let values: Vec<_> = position.legal_actions().iter().map(|action| (action, alone(action))).collect();
        assert_eq!(solver.solve_actions(&position), values);
        assert_eq!(Some(solver.solve(&position)), values.iter().map(|&(_, value)| value).max());
    }
}

#[test]
fn a_hopeless_close_saves_a_game_point_where_it_pays_only_the_stake() {
    let value_of_closing = |rules| {
        let deal = hands("JC JD JS QC QD", "AH TH KH AC AD").talon("QH", 1).points(10, 40).rules(rules).deal();
        let values = Solver::new().solve_actions(&deal.position());
        assert!(values.iter().all(|&(action, value)| action == Action::CLOSE || value == -2));
        values.last().copied()
    };
    assert_eq!(value_of_closing(Rules::SNAPS), Some((Action::CLOSE, -1)));
    assert_eq!(value_of_closing(Rules::AUSTRIAN), Some((Action::CLOSE, -2)));
}

/// The results, by world, of every strategy of `mover` that acts alike on alike views.
fn all_strategies(worlds: &[(usize, Deal)], mover: Seat) -> BTreeSet<[i8; 6]> {
    let played = |action| -> Vec<_> {
        let next = |&(slot, mut deal): &(usize, Deal)| deal.play(action).ok().map(|_| (slot, deal));
        worlds.iter().filter_map(next).collect()
    };
    let combined = |parts: Vec<Vec<(usize, Deal)>>| {
        parts.iter().fold(BTreeSet::from([[3; 6]]), |so_far, part| {
            let more = all_strategies(part, mover);
            so_far.iter().flat_map(|a| more.iter().map(|b| std::array::from_fn(|slot| a[slot].min(b[slot])))).collect()
        })
    };
    let (_, first) = worlds[0];
    let (alike, others): (Vec<_>, Vec<_>) = worlds.iter().partition(|(_, deal)| deal.view(mover) == first.view(mover));
    if !others.is_empty() {
        combined(vec![alike, others])
    } else if worlds.len() == 1 || first.table().outcome().is_some() {
        let value = Solver::new().solve(&first.position()) * if first.table().turn() == mover { 1 } else { -1 };
        let mut results = [3; 6];
        worlds.iter().for_each(|&(slot, _)| results[slot] = value);
        BTreeSet::from([results])
    } else if first.table().turn() == mover {
        first.legal_actions().iter().flat_map(|action| all_strategies(&played(action), mover)).collect()
    } else {
        combined(ActionSet::ALL.iter().map(played).filter(|part| !part.is_empty()).collect())
    }
}

#[test]
fn an_exact_value_is_that_of_the_best_of_all_strategies() {
    let (mut checked, mut below_open_cards) = (0, 0);
    for deal in random_deals(200).take(600).flatten().filter(|deal| deal.table().face_down() == 1) {
        let (view, dice) = (deal.view(deal.table().turn()), &mut Dice::new(0));
        let mut worlds: Vec<(usize, Deal)> = Vec::new();
        for sample in (0..200).map(|_| Deal::sample(&view, dice)) {
            if worlds.iter().all(|(_, world)| *world != sample) {
                worlds.push((worlds.len(), sample));
            }
        }
        let mean =
            |results: &[i8]| results[..worlds.len()].iter().copied().map(f64::from).sum::<f64>() / worlds.len() as f64;
        for entry in analyse(&view, Effort::default()) {
            let next: Vec<_> =
                worlds.iter().map(|&(slot, world)| (slot, after(world, &entry.action.to_string()))).collect();
            let best = all_strategies(&next, view.seat()).iter().map(|results| mean(results)).fold(f64::MIN, f64::max);
            assert!(entry.exact && (entry.value - best).abs() < 1e-9, "{entry:?} should be {best} in {view:?}");
            let open: Vec<_> =
                next.iter().map(|world| all_strategies(&[*world], view.seat()).first().unwrap()[world.0]).collect();
            below_open_cards += usize::from(entry.value < mean(&open) - 1e-9);
            checked += 1;
        }
    }
    assert!(checked > 1000 && below_open_cards > 0, "{checked} values, {below_open_cards} below the open-card mean");
}
