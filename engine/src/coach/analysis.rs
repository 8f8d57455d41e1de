//! The expected game points of each legal action.

use serde::{Deserialize, Serialize};

use crate::ai::belief::OpponentModel;
use crate::ai::network::Model;
use crate::ai::search::{self, Sample, Search};
use crate::ai::solver::Worlds;
use crate::ai::{Solver, Utility};
use crate::cards::Action;
use crate::deal::View;
use crate::support::Z_95;

/// How much work an analysis does where it cannot be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    samples: u32,
    seed: u64,
}

impl Effort {
    /// The fewest samples that give a margin worth the name.
    pub const MIN_SAMPLES: u32 = 32;
    /// The samples unless told otherwise.
    pub const DEFAULT_SAMPLES: u32 = 1024;
    /// The most samples.
    pub const MAX_SAMPLES: u32 = 65_536;

    /// Plays each action on in this many sampled deals. The same seed gives the same figures.
    pub fn new(samples: u32, seed: u64) -> Result<Self, crate::support::Invalid> {
        let (min, max) = (Self::MIN_SAMPLES, Self::MAX_SAMPLES);
        crate::support::ensure!((min..=max).contains(&samples), "samples must be from {min} to {max}, not {samples}");
        Ok(Self { samples, seed })
    }

    /// The number of sampled deals, which the work is in proportion to.
    pub fn samples(self) -> u32 {
        self.samples
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self { samples: Self::DEFAULT_SAMPLES, seed: 0 }
    }
}

/// What an action is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ActionValue {
    /// The action.
    pub action: Action,
    /// The mover's expected game points, from −3 to 3.
    pub value: f64,
    /// Whether the value is what the mover can guarantee against an opponent who sees all. It is
    /// whenever at most one card is face down. Otherwise it is an estimate from sampled deals.
    pub exact: bool,
    /// Half the width of the 95% interval of the sampling error; 0 for an exact value.
    pub margin: f64,
}

/// Each legal action with its expected game points, best first. Empty if the viewer is not to move.
pub fn analyse(view: &View, effort: Effort) -> Vec<ActionValue> {
    analyse_while(view, effort, || true).expect("it is always wanted")
}

/// The same, or `None` as soon as `wanted` says no. It is asked many times a second.
pub fn analyse_while(view: &View, effort: Effort, mut wanted: impl FnMut() -> bool) -> Option<Vec<ActionValue>> {
    Some(Analysis::of(view, effort, &mut wanted)?.values)
}

/// The values of the actions, with the samples behind them.
pub(crate) struct Analysis {
    pub values: Vec<ActionValue>,
    samples: Vec<Sample>,
}

impl Analysis {
    pub fn of(view: &View, effort: Effort, wanted: &mut dyn FnMut() -> bool) -> Option<Self> {
        wanted().then_some(())?;
        let actions = view.legal_actions();
        let solver = &mut Solver::new();
        let mut samples = Vec::new();
        let mut values: Vec<_> = if actions.is_empty() {
            Vec::new()
        } else if let Some(worlds) = Worlds::of(view) {
            let exact = |action| ActionValue { action, value: worlds.value(action, solver), exact: true, margin: 0.0 };
            actions.iter().map(exact).collect()
        } else {
            let (dice, model) = (&mut view.dice(effort.seed), Model::built_in());
            let search = Search::new(view, &model, Utility::GAME_POINTS, OpponentModel::STRANGER);
            for drawn in 1..=effort.samples {
                samples.push(search.sample(actions, dice));
                (!drawn.is_multiple_of(Effort::MIN_SAMPLES) || wanted()).then_some(())?;
            }
            let estimate = |action| {
                let tally = search::tally(&samples, action);
                ActionValue { action, value: tally.mean(), exact: false, margin: Z_95 * tally.error() }
            };
            actions.iter().map(estimate).collect()
        };
        // Among equals, calling a marriage comes before leading the same card silently.
        let sensible = actions.without_silent_marriages();
        let silent = |entry: &ActionValue| !sensible.contains(entry.action);
        values.sort_by(|a, b| b.value.total_cmp(&a.value).then(silent(a).cmp(&silent(b))));
        Some(Self { values, samples })
    }

    /// The standard error of the difference between two actions, which share their sampled deals.
    pub fn error_between(&self, a: Action, b: Action) -> f64 {
        if self.samples.is_empty() {
            return 0.0;
        }
        search::difference(&self.samples, a, b).error()
    }
}
