//! `expert` and `master`, while there is a talon.

use super::belief::{Evidence, Likeness};
use super::match_odds;
use super::search::Search;
use crate::network::inputs::Inputs;
use crate::network::{Model, Odds};
use crate::solver::{Utility, Worlds};
use crate::{Action, Dice, View};

/// How much more sharply than in training `expert` favours likely actions. It still mixes those
/// that are about as good, so that a regular opponent cannot read its hand from its play.
pub(crate) const EXPERT_SHARPNESS: f32 = 4.0;
/// Play with more cards than this face down says little about the last of them.
const ENDGAME_EVIDENCE: u8 = 5;

/// The policy's choice, among the actions that are exactly best once those can be found.
pub(super) fn expert(view: &View, model: &Model, dice: &mut Dice) -> Action {
    candidates(view, model, &Utility::GAME_POINTS, EXPERT_SHARPNESS).at(dice.fraction())
}

/// The search's choice among the same, for the best chance of winning the match.
pub(super) fn master(view: &View, model: &Model, dice: &mut Dice) -> Action {
    let utility = match_odds::utility(view);
    let prior = candidates(view, model, &utility, 1.0);
    if prior.actions.len() == 1 {
        prior.likeliest()
    } else {
        Search::new(view, model, utility, Likeness::STRANGER).best(&prior, dice)
    }
}

fn candidates(view: &View, model: &Model, utility: &Utility, sharpness: f32) -> Odds {
    let mut actions = view.board().sensible_actions(view.hand);
    if let Some(worlds) = Worlds::of(view) {
        let mut evidence = Evidence::new(view, model, Likeness::STRANGER).since(ENDGAME_EVIDENCE);
        actions = worlds.best(actions, utility, |hand| evidence.weight(hand));
    }
    model.odds_among(&Inputs::policy(view.board(), view.hand), actions, sharpness)
}
