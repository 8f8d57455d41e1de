//! Hints, taking back, and the review of a finished deal.

use serde::{Deserialize, Serialize};

use super::round::Round;
use super::{DealResult, Event, EventKind, Game, GameError, Move, Side, ViewReport};
use crate::analysis::Analysis;
use crate::statistics::Z_95;
use crate::{Action, ActionValue, Card, Effort, analyse};

/// A sampled loss is a mistake only beyond this many standard errors. It is above the usual 1.96
/// because the best of up to nine actions is picked from the same samples, at every decision.
const ERRORS_FOR_A_MISTAKE: f64 = 3.5;
/// And only if it is this large, since the estimate rests on a model of how both sides play on.
const LEAST_SAMPLED_MISTAKE: f64 = 0.1;
/// Exact values that differ at all differ by a sixth.
const ROUNDING: f64 = 1e-9;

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

/// Both hands as they were dealt.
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
    /// The most undos in one match. It bounds the size of a saved game.
    pub const MAX_UNDOS: usize = 200;

    /// Each legal action with its expected game points, best first, from the player's view alone.
    /// It marks the game as assisted, and leaves the version as it is.
    pub fn hint(&mut self) -> Result<Vec<ActionValue>, GameError> {
        self.check_playing()?;
        self.journal.hinted = true;
        Ok(analyse(&self.view(), Effort::default()))
    }

    /// Goes back to the player's previous decision in the running deal, as a new version. The cards
    /// stay as they lie, so it marks the game as assisted.
    pub fn undo(&mut self) -> Result<&[Event], GameError> {
        let kept = self.undo_point()?;
        self.forget_events();
        self.take_back(kept);
        Ok(&self.events)
    }

    /// Undoes all but this many of the running deal's actions.
    pub(super) fn take_back(&mut self, kept: usize) {
        let undone = self.round;
        self.round = undone.rewound(kept);
        self.journal.turns.push(None);
        self.emit(|_| EventKind::Undone { actions: undone.deal.actions()[kept..].to_vec() });
    }

    /// Whether a hint or an undo was used.
    pub fn assisted(&self) -> bool {
        self.journal.hinted || self.undos() > 0
    }

    /// Reviews the finished deal with this number (from 1), or else the latest one.
    pub fn review(&self, deal: Option<usize>) -> Result<Review, GameError> {
        let mut wanted = self.rounds().rev().filter(|round| deal.is_none_or(|number| number == round.number));
        let (round, result) =
            wanted.find_map(|round| Some((round, round.result()?))).ok_or(GameError::NoFinishedDeal)?;
        let dealt = round.rewound(0);
        let hand = |side| dealt.view(side).hand().into();
        Ok(Review {
            deal: round.number,
            result,
            hands: Hands { you: hand(Side::You), computer: hand(Side::Computer) },
            moves: round.view_report().moves,
            decisions: round
                .decisions()
                .filter_map(|index| judge(&round.rewound(index), round.deal.actions()[index]))
                .collect(),
        })
    }

    fn undos(&self) -> usize {
        self.journal.turns.iter().filter(|turn| turn.is_none()).count()
    }

    /// The number of the running deal's actions that an undo would keep.
    pub(super) fn undo_point(&self) -> Result<usize, GameError> {
        self.check_playing()?;
        let kept = self.round.decisions().last().ok_or(GameError::NothingToUndo)?;
        if self.undos() < Self::MAX_UNDOS { Ok(kept) } else { Err(GameError::TooManyUndos) }
    }
}

fn judge(before: &Round, played: Action) -> Option<Decision> {
    let analysis = Analysis::of(&before.view(Side::You), Effort::default());
    let top = *analysis.values.first()?;
    let shortfall = top.value - analysis.values.iter().find(|entry| entry.action == played)?.value;
    let (best, loss) = if shortfall > ROUNDING { (top.action, shortfall) } else { (played, 0.0) };
    let error = analysis.error_between(best, played);
    let tolerated = if top.exact { 0.0 } else { (ERRORS_FOR_A_MISTAKE * error).max(LEAST_SAMPLED_MISTAKE) };
    Some(Decision {
        view: before.view_report(),
        computer_hand: before.view(Side::Computer).hand().into(),
        played,
        best,
        loss,
        exact: top.exact,
        margin: Z_95 * error,
        mistake: loss > tolerated,
        actions: analysis.values,
    })
}
