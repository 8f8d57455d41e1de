//! Advice on a view, and the judgement of a decision.

mod analysis;
mod judgement;
mod review;

pub use analysis::{ActionValue, Effort, analyse, analyse_while};
pub(crate) use judgement::Judgement;
pub use review::{PlayDecision, PlayReview};
