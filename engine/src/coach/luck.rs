//! A deal's result without its luck, against any level.

use crate::ai::Level;
use crate::ai::belief::OpponentModel;
use crate::ai::levels::expert;
use crate::ai::luck::LuckFree;
use crate::ai::network::{Model, Probabilities};
use crate::deal::{Deal, View};
use crate::support::mix;

/// The viewer's result in a finished deal with the luck taken out, or `None` as soon as `wanted` says no.
///
/// Without `stand_in` the opponent must have been today's `expert`, whose chances are known, and then the mean is
/// that of the results. With it, the opponent is taken to play like that level, and the figure is an estimate.
pub(crate) fn skill(
    deal: &Deal,
    viewer: &View,
    stand_in: Option<Level>,
    wanted: &mut dyn FnMut() -> bool,
) -> Option<f64> {
    let model = &Model::built_in();
    // Only what the finished deal shows goes into the seed, so the figure tells nothing of another deal.
    let seed = deal.deck()?.cards().iter().fold(0, |seed, card| mix(seed, card.index() as u64));
    let (seat, score) = (viewer.seat, viewer.score);
    let as_expert = |view: &View| expert::probabilities(view, model);
    let Some(level) = stand_in else {
        return LuckFree::new(model, seat, score, as_expert, seed).score(
            deal,
            expert::likelihood(viewer, model),
            wanted,
        );
    };
    let mut draws = 0;
    // `master` would take a search for each of thousands of hands. A weaker level is asked itself, once for each.
    let policy = |view: &View| {
        draws += 1;
        let drawn = (level < Level::Expert).then(|| level.choose_with(model, view, mix(seed, draws))).flatten();
        drawn.map_or_else(|| as_expert(view), Probabilities::certain)
    };
    let (sharp_share, sharpness, epsilon) = match level {
        Level::Random => (0.0, 0.0, 1.0),
        Level::Beginner => (0.0, 0.2, 0.03),
        Level::Intermediate => (0.0, 0.5, 0.03),
        Level::Expert | Level::Master => (0.8, 1.0, 0.01),
    };
    let likelihood = OpponentModel { sharp_share, sharpness, epsilon, other_habits: 0.0 }.likelihood(model);
    LuckFree::new(model, seat, score, policy, seed).score(deal, likelihood, wanted)
}
