//! The expected game points of each legal action.

use serde::{Deserialize, Serialize};

use crate::ai::belief::{Belief, OpponentModel};
use crate::ai::levels::master::PLAYOUT_SHARPNESS;
use crate::ai::network::{Model, Stage};
use crate::ai::search::{ROUND, Search};
use crate::ai::solver::Worlds;
use crate::ai::{Solver, Utility, ties};
use crate::cards::Action;
use crate::deal::View;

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

    /// Values the two best actions as closely as this many independent deals would, and the others
    /// until they clearly trail. The same seed gives the same figures.
    pub fn new(samples: u32, seed: u64) -> Result<Self, crate::support::Invalid> {
        let (min, max) = (Self::MIN_SAMPLES, Self::MAX_SAMPLES);
        crate::support::ensure!((min..=max).contains(&samples), "samples must be from {min} to {max}, not {samples}");
        Ok(Self { samples, seed })
    }

    /// The samples, which the work is in proportion to.
    pub fn samples(self) -> u32 {
        self.samples
    }

    /// The search's deals are stratified, so fewer are worth as much. `training/measure analysis` checks these shares.
    fn rounds(self, stage: Stage) -> usize {
        let sixteenths = match stage {
            Stage::Early => 9,
            Stage::Late => 13,
            Stage::Closed => 8,
        };
        (self.samples as usize * sixteenths).div_ceil(16 * ROUND)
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
    Some(Analysis::of(view, &Model::built_in(), effort, &mut wanted)?.values)
}

/// The values of the actions, with the search behind them.
pub(crate) struct Analysis<'a> {
    pub values: Vec<ActionValue>,
    /// None where the values are exact.
    search: Option<Search<'a>>,
}

impl<'a> Analysis<'a> {
    pub fn of(view: &'a View, model: &'a Model, effort: Effort, wanted: &mut dyn FnMut() -> bool) -> Option<Self> {
        wanted().then_some(())?;
        let (actions, solver, mut search) = (view.legal_actions(), &mut Solver::new(), None);
        let mut values: Vec<_> = if actions.is_empty() {
            Vec::new()
        } else if let Some(worlds) = Worlds::of(view) {
            let exact = |action| ActionValue { action, value: worlds.value(action, solver), exact: true, margin: 0.0 };
            actions.iter().map(exact).collect()
        } else {
            let belief = Belief::new(view, model, OpponentModel::STRANGER);
            let search = search.insert(Search::new(view, model, belief, PLAYOUT_SHARPNESS, view.dice(effort.seed)));
            let furthest =
                search.survey(actions, &Utility::GAME_POINTS, effort.rounds(Stage::of(view.table())), wanted)?;
            let estimate = |action| {
                let (_, points) = search.outcome(action, furthest);
                ActionValue { action, value: points.mean, exact: false, margin: points.margin() }
            };
            actions.iter().map(estimate).collect()
        };
        values.sort_by_key(|entry| ties::order(view.table(), entry.action));
        values.sort_by(|a, b| b.value.total_cmp(&a.value));
        Some(Self { values, search })
    }

    /// The standard error of the difference between two actions, which share their sampled deals.
    pub fn error_between(&self, a: Action, b: Action) -> f64 {
        self.search.as_ref().filter(|_| a != b).map_or(0.0, |search| search.gap(a, b, &Utility::GAME_POINTS).error)
    }
}
