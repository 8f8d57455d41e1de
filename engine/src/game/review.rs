//! Hints, and the review of a finished deal.

use serde::{Deserialize, Serialize};

use super::settings::{COMPUTER, YOU};
use super::{DealResult, Game, GameError, Move, ViewReport};
use crate::cards::{Action, Card};
use crate::coach::{ActionValue, Analysis, Effort, Explanation, Judgement, analyse, judged_decision, opponent_close};
use crate::matches::MatchDeal;

/// One decision of the player, judged on what could be known then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Decision {
    /// The deal as the player saw it.
    pub view: ViewReport,
    /// What the computer held. It is shown, but plays no part in the judgement.
    pub computer_hand: Vec<Card>,
    /// What the player did.
    pub played: Action,
    /// The best action; the one played if none is better.
    pub best: Action,
    /// The expected game points given away.
    pub loss: f64,
    /// Whether `loss` is exact.
    pub exact: bool,
    /// Half the width of the 95% interval of `loss`; 0 when it is exact.
    pub margin: f64,
    /// Whether the loss is real, and cannot be put down to sampling.
    pub mistake: bool,
    /// Every legal action with its value, best first.
    pub actions: Vec<ActionValue>,
}

/// Cards of each side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Hands {
    /// The player's.
    pub you: Vec<Card>,
    /// The computer's.
    pub computer: Vec<Card>,
}

/// The coach's review of a finished deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Review {
    /// The deal's number, from 1.
    pub deal: usize,
    /// How it ended.
    pub result: DealResult,
    /// Both hands as they were dealt.
    pub hands: Hands,
    /// Every action of the deal, in order.
    pub moves: Vec<Move>,
    /// Each of the player's decisions, in order, the forced ones too.
    pub decisions: Vec<Decision>,
}

judged_decision! {
    /// One decision of the player, judged on what could be known then.
    #[cfg_attr(feature = "openapi", schema(as = Decision))]
    pub struct ExplainedDecision {
        /// The deal as the player saw it.
        view: ViewReport,
        /// What the computer held. It is shown, but plays no part in the judgement.
        computer_hand: Vec<Card>,
    }
}

/// The coach's review of a finished deal, with chances and reasons.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Review))]
#[non_exhaustive]
pub struct ExplainedReview {
    /// The deal's number, from 1.
    pub deal: usize,
    /// How it ended.
    pub result: DealResult,
    /// Both hands as they were dealt.
    pub hands: Hands,
    /// Every action of the deal, in order.
    pub moves: Vec<Move>,
    /// Each of the player's decisions, in order, the forced ones too.
    pub decisions: Vec<ExplainedDecision>,
    /// Why the computer closed; null unless it did.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub opponent_close: Option<Explanation>,
}

impl From<ExplainedDecision> for Decision {
    fn from(decision: ExplainedDecision) -> Self {
        let ExplainedDecision { view, computer_hand, played, best, loss, exact, margin, mistake, actions, .. } =
            decision;
        let actions = actions.iter().map(ActionValue::from).collect();
        Self { view, computer_hand, played, best, loss, exact, margin, mistake, actions }
    }
}

impl From<ExplainedReview> for Review {
    fn from(ExplainedReview { deal, result, hands, moves, decisions, .. }: ExplainedReview) -> Self {
        Self { deal, result, hands, moves, decisions: decisions.into_iter().map(Decision::from).collect() }
    }
}

impl Game {
    /// The values of [`advice`](Self::advice) alone.
    pub fn hint(&mut self) -> Result<Vec<ActionValue>, GameError> {
        self.check_playing()?;
        self.journal.hinted = true;
        Ok(analyse(&self.view(), Effort::default()))
    }

    /// Each legal action with its chances and its reason, best for the match first, from the player's view alone.
    /// It marks the game as assisted, and leaves the version as it is.
    pub fn advice(&mut self) -> Result<Analysis, GameError> {
        Ok(self.advice_while(|| true)?.expect("it is always wanted"))
    }

    /// The same, or `None` and no mark as soon as `wanted` says no. It is asked many times a second.
    pub fn advice_while(&mut self, wanted: impl FnMut() -> bool) -> Result<Option<Analysis>, GameError> {
        self.check_playing()?;
        let analysis = Analysis::of_while(&self.view(), Effort::default(), wanted);
        self.journal.hinted |= analysis.is_some();
        Ok(analysis)
    }

    /// The values and verdicts of [`explained_review`](Self::explained_review) alone.
    pub fn review(&self, deal: Option<usize>) -> Result<Review, GameError> {
        self.explained_review(deal).map(Review::from)
    }

    /// Reviews the finished deal with this number (from 1), or else the latest one.
    pub fn explained_review(&self, deal: Option<usize>) -> Result<ExplainedReview, GameError> {
        Ok(self.review_while(deal, || true)?.expect("it is always wanted"))
    }

    /// The same, or `None` as soon as `wanted` says no. It is asked many times a second.
    pub fn review_while(
        &self,
        deal: Option<usize>,
        mut wanted: impl FnMut() -> bool,
    ) -> Result<Option<ExplainedReview>, GameError> {
        let (deal, result) = self.finished_deal(deal)?;
        let dealt = deal.rewound(0);
        let hand = |contestant| dealt.view(contestant).hand().into();
        let decisions: Option<_> = deal.decisions(YOU).map(|index| self.decision(deal, index, &mut wanted)).collect();
        Ok(decisions.map(|decisions| ExplainedReview {
            deal: deal.number,
            result,
            hands: Hands { you: hand(YOU), computer: hand(COMPUTER) },
            moves: self.view_report(deal).moves,
            decisions,
            opponent_close: opponent_close(&deal.deal, &deal.view(YOU)),
        }))
    }

    /// Judges the action with this index, which is the player's.
    pub(super) fn decision(
        &self,
        deal: &MatchDeal,
        index: usize,
        wanted: &mut dyn FnMut() -> bool,
    ) -> Option<ExplainedDecision> {
        let before = deal.rewound(index);
        let judgement = Judgement::of(&before.view(YOU), deal.deal.actions()[index], wanted)?;
        Some(ExplainedDecision::new(self.view_report(&before), before.view(COMPUTER).hand().into(), judgement))
    }
}
