//! Batches of self-play for the trainer in `training/`. Not part of the stable interface.

mod self_play;

pub use crate::ai::network::{CRITIC_INPUTS, POLICY_INPUTS};
pub use self_play::{Samples, SelfPlay, SparseRows};

use super::{Player, PlayerError};
use crate::ai::belief::OpponentModel;
use crate::ai::levels::strong::EXPERT_SHARPNESS;
use crate::ai::network::Model;
use crate::ai::search::Search;
use crate::ai::{Strategy, Utility};
use crate::cards::Action;
use crate::deal::View;

/// A policy and a critic, as the trainer exports them.
#[derive(Clone, Copy)]
pub struct Weights<'a>(Model<'a>);

impl<'a> Weights<'a> {
    /// The networks in these bytes, if their sizes fit.
    pub fn read(policy: &'a [u8], critic: &'a [u8]) -> Option<Self> {
        Model::read(policy, critic).map(Self)
    }
}

impl Player for Weights<'_> {
    /// The policy's likeliest action, and the solver's once the talon is used up.
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError> {
        until_the_talon_ends(view, seed, || self.0.probabilities(view.public(), view.hand, 1.0).likeliest())
    }
}

/// The search of `master`, told that its opponent is `expert`. It measures how far `expert` can be read.
pub struct ExpertReader;

impl Player for ExpertReader {
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError> {
        until_the_talon_ends(view, seed, || {
            let (model, expert) = (Model::built_in(), OpponentModel { sharpness: EXPERT_SHARPNESS, epsilon: 0.002 });
            let prior = model.probabilities(view.public(), view.hand, 1.0);
            Search::new(view, &model, Utility::GAME_POINTS, expert).best(&prior, &mut view.dice(seed))
        })
    }
}

/// The choice while there is a talon, and the solver's after that.
fn until_the_talon_ends(view: &View, seed: u64, choose: impl FnOnce() -> Action) -> Result<Action, PlayerError> {
    if view.table().face_down == 0 { Strategy::Pimc(1).act(view, seed) } else { Ok(choose()) }
}
