//! The solvers against searches that are too plain to be wrong.

use std::collections::HashMap;

use schnapps_engine::*;

use crate::brute_force::*;
use crate::support::*;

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

/// The tests above vouch for the open-card values, which plain minimax would take too long for.
#[test]
fn an_exact_value_is_that_of_the_best_of_all_strategies() {
    let (mut checked, mut below_open_cards, mut solver) = (0, 0, Solver::new());
    let mut open_cards =
        |position: Position| solver.solve(&position) * if position.table().turn() == Seat::First { 1 } else { -1 };
    for deal in random_deals(200).take(600).flatten().filter(|deal| deal.table().face_down() == 1) {
        let view = deal.view(deal.table().turn());
        for entry in analyse(&view, Effort::default()) {
            let Worth { guaranteed, with_open_cards } = worth(&view, entry.action, &mut open_cards);
            assert!(entry.exact && (entry.value - guaranteed).abs() < 1e-9, "{entry:?}, not {guaranteed}, in {view:?}");
            below_open_cards += usize::from(entry.value < with_open_cards - 1e-9);
            checked += 1;
        }
    }
    assert!(checked > 1000 && below_open_cards > 0, "{checked} values, {below_open_cards} below the open-card mean");
}
