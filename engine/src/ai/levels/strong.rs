//! `expert` and `master`, while there is a talon.

use std::cell::LazyCell;

use crate::ai::belief::{Evidence, OpponentModel};
use crate::ai::network::{Inputs, Model};
use crate::ai::search::Search;
use crate::ai::solver::Worlds;
use crate::ai::utility;
use crate::cards::{Action, CardSet};
use crate::deal::View;
use crate::support::Dice;

/// How much more sharply than in training `expert` favours likely actions. It still mixes those
/// that are about as good, so that a regular opponent cannot read its hand from its play.
pub(crate) const EXPERT_SHARPNESS: f32 = 4.0;
/// Play with more cards than this face down says little about the last of them.
const ENDGAME_EVIDENCE: u8 = 5;

/// The policy's choice, among the actions that are exactly best once those can be found.
pub(super) fn expert(view: &View, model: &Model, dice: &mut Dice) -> Option<Action> {
    let mut preferred = model.probabilities(view.public(), view.hand, EXPERT_SHARPNESS).drawn(dice);
    match Worlds::of(view) {
        Some(worlds) => worlds.first_best(preferred, endgame_weight(view, model)),
        None => preferred.next(),
    }
}

/// The search's choice among the same, for the best chance of winning the match.
pub(super) fn master(view: &View, model: &Model, dice: &mut Dice) -> Action {
    let (utility, mut actions) = (utility::for_match(view), view.public().sensible_actions(view.hand));
    if let Some(worlds) = Worlds::of(view) {
        actions = worlds.best(actions, &utility, endgame_weight(view, model));
    }
    let prior = model.probabilities_among(&Inputs::policy(view.public(), view.hand), actions, 1.0);
    if actions.len() == 1 {
        prior.likeliest()
    } else {
        Search::new(view, model, utility, OpponentModel::STRANGER).best(&prior, dice)
    }
}

/// How likely a hand of the opponent is. The evidence is gathered only if it is asked for.
fn endgame_weight(view: &View, model: &Model) -> impl FnMut(CardSet) -> f32 {
    let mut evidence = LazyCell::new(|| Evidence::new(view, model, OpponentModel::STRANGER).since(ENDGAME_EVIDENCE));
    move |hand| evidence.weight(hand)
}
