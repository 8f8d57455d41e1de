//! Self-play and the exploiter, for the tools in `training/`. Not part of the stable interface.

mod exploiter;
mod samples;
mod self_play;

use std::sync::LazyLock;

pub use exploiter::Exploiter;
pub use samples::{Samples, SparseRows};
pub use self_play::SelfPlay;

use crate::ai::Level;
use crate::ai::network::Model;
pub use crate::ai::network::{CRITIC_INPUTS, POLICY_INPUTS, Stage};
use crate::cards::{Action, Seat};
use crate::deal::{Deal, View};
use crate::lab::{Player, PlayerError};
use crate::support::Invalid;

/// What a file of weights for this engine starts with.
pub static HEADER: LazyLock<[u8; 64]> = LazyLock::new(crate::ai::network::header);

/// A policy and a critic, as the trainer exports them.
#[derive(Clone, Copy)]
pub struct Weights<'a>(Model<'a>);

impl<'a> Weights<'a> {
    /// The networks in these files, if they are for this engine's inputs.
    pub fn read(policy: &'a [u8], critic: &'a [u8]) -> Result<Self, Invalid> {
        Model::read([policy, critic], &HEADER).map(Self)
    }

    /// The networks that are compiled in.
    pub fn built_in() -> Self {
        Self(Model::built_in())
    }

    /// [`luck_free_score`](crate::luck_free_score) in a single deal against `expert` with these weights.
    pub fn luck_free_score(&self, deal: &Deal, seat: Seat, seed: u64) -> Option<f64> {
        crate::ai::luck::against_expert(&self.0, deal, seat, None, seed)
    }

    /// The raw outputs of a stage's policy and critic, each for its list of inputs that are on.
    pub fn outputs(&self, stage: Stage, policy: &[u16], critic: &[u16]) -> [Vec<f32>; 2] {
        [self.0.policy_outputs(stage, policy).into(), self.0.critic_outputs(stage, critic).into()]
    }
}

impl Player for Weights<'_> {
    /// As `expert` would with these weights.
    fn act(&self, view: &View, seed: u64) -> Result<Action, PlayerError> {
        Level::Expert.choose_with(&self.0, view, seed).ok_or_else(|| "the viewer is not to move".into())
    }
}
