//! Batches of self-play for the trainer in `training/`. Not part of the stable interface.

mod self_play;

pub use crate::network::inputs::{CRITIC_INPUTS, POLICY_INPUTS};
pub use self_play::{Batch, SelfPlay, SparseRows};

use crate::network::Model;
use crate::{Action, Player, PlayerError, View};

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
        if view.table().face_down == 0 {
            return crate::Strategy::Pimc(1).act(view, seed);
        }
        Ok(self.0.odds(view.board(), view.hand).likeliest())
    }
}
