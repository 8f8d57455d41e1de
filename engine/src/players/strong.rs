//! `expert` and `master`.

use super::belief::Evidence;
use super::search::Search;
use super::{match_odds, pimc};
use crate::network::inputs::Inputs;
use crate::network::{Model, Odds};
use crate::solver::{Utility, Worlds};
use crate::{Action, ActionSet, Dice, Solver, View};

/// How much more sharply than in training `expert` favours likely actions. It still mixes those
/// that are about as good, so that a regular opponent cannot read its hand from its play.
const EXPERT_SHARPNESS: f32 = 4.0;
/// Exact values this close count as equal.
const TIE: f64 = 1e-4;

/// The policy's choice, among the actions that are exactly best once those can be found.
pub(super) fn expert(view: &View, model: &Model, dice: &mut Dice) -> Option<Action> {
    if view.table().face_down == 0 {
        return pimc::choose(view, 1, dice);
    }
    Some(candidates(view, model, &Utility::GAME_POINTS, EXPERT_SHARPNESS).at(dice.fraction()))
}

/// The search's choice among the same, for the best chance of winning the match.
pub(super) fn master(view: &View, model: &Model, dice: &mut Dice) -> Option<Action> {
    if view.table().face_down == 0 {
        return pimc::choose(view, 1, dice);
    }
    let utility = match_odds::utility(view);
    let prior = candidates(view, model, &utility, 1.0);
    Some(if prior.actions.len() == 1 {
        prior.likeliest()
    } else {
        Search::new(view, model, utility).best(&prior, dice)
    })
}

fn candidates(view: &View, model: &Model, utility: &Utility, sharpness: f32) -> Odds {
    let actions = match Worlds::of(view) {
        Some(worlds) => exactly_best(view, &worlds, model, utility),
        None => view.board().sensible_actions(view.hand),
    };
    model.odds_among(&Inputs::policy(view.board(), view.hand), actions, sharpness)
}

/// The actions that guarantee most, with each world weighted by how the opponent has played.
fn exactly_best(view: &View, worlds: &Worlds, model: &Model, utility: &Utility) -> ActionSet {
    let mut evidence = Evidence::new(view, model);
    let weights: Vec<_> = worlds.hands().map(|hand| evidence.weight(hand)).collect();
    let mut solver = Solver::new();
    let actions = view.board().sensible_actions(view.hand);
    let values: Vec<_> =
        actions.iter().map(|action| (action, worlds.value(action, &weights, utility, &mut solver))).collect();
    let best = values.iter().map(|&(_, value)| value).fold(f64::MIN, f64::max);
    values.into_iter().filter(|&(_, value)| value >= best - TIE).map(|(action, _)| action).collect()
}
