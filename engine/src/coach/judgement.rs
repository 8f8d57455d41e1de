//! Whether an action that was taken is a mistake.

use super::analysis::{ActionValue, Analysis, Effort};
use crate::ai::network::Model;
use crate::cards::Action;
use crate::deal::View;
use crate::support::Z_95;

/// A sampled loss is a mistake only beyond this many standard errors. It is above the usual 1.96
/// because the best of up to nine actions is picked from the same samples, at every decision.
const ERRORS_FOR_A_MISTAKE: f64 = 3.5;
/// And only if it is this large, since the estimate rests on a model of how both sides play on.
const LEAST_SAMPLED_MISTAKE: f64 = 0.1;
/// Exact values that differ at all differ by a sixth.
const ROUNDING: f64 = 1e-9;

/// An action held against the best one, on what its player could know.
pub(crate) struct Judgement {
    /// The one played, if none is better.
    pub best: Action,
    pub loss: f64,
    pub exact: bool,
    pub margin: f64,
    pub mistake: bool,
    pub actions: Vec<ActionValue>,
}

impl Judgement {
    /// Judges a legal action, unless `wanted` says no first.
    pub fn of(view: &View, played: Action, wanted: &mut dyn FnMut() -> bool) -> Option<Self> {
        let model = Model::built_in();
        let analysis = Analysis::of(view, &model, Effort::default(), wanted)?;
        let top = *analysis.values.first()?;
        let shortfall = top.value - analysis.values.iter().find(|entry| entry.action == played)?.value;
        let (best, loss) = if shortfall > ROUNDING { (top.action, shortfall) } else { (played, 0.0) };
        let error = analysis.error_between(best, played);
        let tolerated = if top.exact { 0.0 } else { (ERRORS_FOR_A_MISTAKE * error).max(LEAST_SAMPLED_MISTAKE) };
        let mistake = loss > tolerated;
        Some(Self { best, loss, exact: top.exact, margin: Z_95 * error, mistake, actions: analysis.values })
    }
}
