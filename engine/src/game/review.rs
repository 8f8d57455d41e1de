//! Hints, and the review of a finished deal.

use serde::{Deserialize, Serialize};

use super::open_deal::account;
use super::settings::{COMPUTER, YOU};
use super::{DealResult, Game, GameError, Move, ViewReport};
use crate::cards::{Action, Card};
use crate::coach::{ActionValue, Effort, PlayDecision, analyse};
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

impl Game {
    /// Each legal action with its expected game points, best first, from the player's view alone.
    /// It marks the game as assisted, and leaves the version as it is.
    pub fn hint(&mut self) -> Result<Vec<ActionValue>, GameError> {
        self.check_playing()?;
        self.journal.hinted = true;
        Ok(analyse(&self.view(), Effort::default()))
    }

    /// Reviews the finished deal with this number (from 1), or else the latest one.
    pub fn review(&self, deal: Option<usize>) -> Result<Review, GameError> {
        Ok(self.review_while(deal, || true)?.expect("it is always wanted"))
    }

    /// The same, or `None` as soon as `wanted` says no. It is asked many times a second.
    pub fn review_while(&self, deal: Option<usize>, wanted: impl FnMut() -> bool) -> Result<Option<Review>, GameError> {
        let (deal, result) = self.finished_deal(deal)?;
        let review = account(deal).review_while(wanted).expect("it has its deck");
        let dealt = deal.rewound(0);
        let hand = |contestant| dealt.view(contestant).hand().into();
        let told = |(index, judged)| self.decision(&deal.rewound(index), judged);
        Ok(review.map(|review| Review {
            deal: deal.number,
            result,
            hands: Hands { you: hand(YOU), computer: hand(COMPUTER) },
            moves: self.view_report(deal).moves,
            decisions: deal.decisions(YOU).zip(review.decisions).map(told).collect(),
        }))
    }

    /// A decision as a game tells it: against the computer, whose cards are known.
    fn decision(&self, before: &MatchDeal, judged: PlayDecision) -> Decision {
        let PlayDecision { played, best, loss, exact, margin, mistake, actions, .. } = judged;
        let (view, computer_hand) = (self.view_report(before), before.view(COMPUTER).hand().into());
        Decision { view, computer_hand, played, best, loss, exact, margin, mistake, actions }
    }
}
