//! The coach's report on a match: how well the player played, and how lucky they were.

use serde::Serialize;

use super::settings::{COMPUTER, YOU};
use super::{ExplainedDecision, Game, GameError};
use crate::ai::Level;
use crate::coach::{Grader, Severity, skill};
use crate::matches::MatchDeal;

/// The mistakes that a report shows.
const WORST: usize = 5;

/// The figures that a report gives for each deal and for all together.
macro_rules! with_figures {
    ($(#[$doc:meta])* pub struct $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        #[non_exhaustive]
        pub struct $name {
            /// The game points won, less those lost.
            pub result: i16,
            /// The part of `result` that the player could not choose: the cards, and the computer's dice.
            pub luck: f64,
            /// False against today's `expert` with no undo and no chosen deck: then luck averages 0 however one plays.
            pub luck_is_estimate: bool,
            /// The game points given away for each unforced decision.
            pub error_rate: f64,
            /// The number of unforced decisions.
            pub decisions: usize,
            /// The number of small mistakes.
            pub inaccuracies: usize,
            /// The number of middling mistakes.
            pub mistakes: usize,
            /// The number of large mistakes.
            pub blunders: usize,
            $($own)*
        }
    };
}

with_figures! {
    /// The coach's figures for one deal.
    pub struct DealReport {
        /// The deal's number, from 1.
        pub deal: usize,
    }
}

with_figures! {
    /// The coach's report on the finished deals of a match.
    pub struct CoachReport {
        /// The level that plays most like this; null if every decision was forced.
        #[cfg_attr(feature = "openapi", schema(required))]
        pub grade: Option<Level>,
        /// Each finished deal.
        pub deals: Vec<DealReport>,
        /// Up to five mistakes, by the chance of the match that they gave away.
        pub worst: Vec<WorstDecision>,
    }
}

/// A costly decision, and where to find it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct WorstDecision {
    /// The deal's number, from 1.
    pub deal: usize,
    /// The place among the `decisions` of that deal's review, from 0.
    pub index: usize,
    /// The decision, as the review has it.
    #[serde(flatten)]
    pub decision: ExplainedDecision,
}

impl Game {
    /// The number of finished deals, which the work of a report grows with.
    pub fn finished_deals(&self) -> usize {
        self.contest.deals().filter(|deal| deal.mover().is_none()).count()
    }

    /// The coach's report on the finished deals. It does not count as help.
    pub fn report(&self) -> Result<CoachReport, GameError> {
        Ok(self.report_while(|| true)?.expect("it is always wanted"))
    }

    /// The same, or `None` as soon as `wanted` says no. It is asked many times a second.
    pub fn report_while(&self, mut wanted: impl FnMut() -> bool) -> Result<Option<CoachReport>, GameError> {
        self.finished_deal(None)?;
        let (mut grader, mut worst) = (Grader::default(), Vec::new());
        let finished = self.contest.deals().filter(|deal| deal.mover().is_none());
        let deals: Option<Vec<_>> =
            finished.map(|deal| self.deal_report(deal, &mut grader, &mut worst, &mut wanted)).collect();
        let Some(deals) = deals else { return Ok(None) };
        let cost = |it: &WorstDecision| it.decision.match_loss.unwrap_or(it.decision.loss);
        worst.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        worst.truncate(WORST);
        let count = |of: fn(&DealReport) -> usize| deals.iter().map(of).sum();
        let decisions = count(|deal| deal.decisions);
        Ok(Some(CoachReport {
            result: deals.iter().map(|deal| deal.result).sum(),
            luck: deals.iter().map(|deal| deal.luck).sum(),
            luck_is_estimate: deals.iter().any(|deal| deal.luck_is_estimate),
            error_rate: rate(deals.iter().map(|deal| deal.error_rate * deal.decisions as f64), decisions),
            decisions,
            inaccuracies: count(|deal| deal.inaccuracies),
            mistakes: count(|deal| deal.mistakes),
            blunders: count(|deal| deal.blunders),
            grade: grader.grade(),
            deals,
            worst,
        }))
    }

    fn deal_report(
        &self,
        deal: &MatchDeal,
        grader: &mut Grader,
        mistakes: &mut Vec<WorstDecision>,
        wanted: &mut dyn FnMut() -> bool,
    ) -> Option<DealReport> {
        let mut judged = Vec::new();
        for (index, action) in deal.decisions(YOU).enumerate() {
            let view = deal.rewound(action).view(YOU);
            if view.legal_actions().len() > 1 {
                let decision = self.decision(deal, action, wanted)?;
                grader.add(&view, decision.played, &decision.actions);
                judged.push((decision.loss, decision.severity));
                mistakes.extend(decision.mistake.then_some(WorstDecision { deal: deal.number, index, decision }));
            }
        }
        let count = |severity| judged.iter().filter(|it| it.1 == Some(severity)).count();
        let result = deal.table().outcome?.value_for(deal.seat(YOU));
        let stand_in = (!self.was_todays_expert(deal)).then_some(self.settings().level);
        let knew_cards = self.journal.undos() > 0 || deal.number <= self.start().decks.len();
        Some(DealReport {
            deal: deal.number,
            result: result.into(),
            luck: f64::from(result) - skill(&deal.deal, &deal.view(YOU), stand_in, wanted)?,
            luck_is_estimate: stand_in.is_some() || knew_cards,
            error_rate: rate(judged.iter().map(|it| it.0), judged.len()),
            decisions: judged.len(),
            inaccuracies: count(Severity::Inaccuracy),
            mistakes: count(Severity::Mistake),
            blunders: count(Severity::Blunder),
        })
    }

    /// A saved game may have been played against an earlier `expert`, which shows in its moves.
    fn was_todays_expert(&self, deal: &MatchDeal) -> bool {
        let repeats = |index| self.computer_choice(&deal.rewound(index)) == Some(deal.deal.actions()[index]);
        self.settings().level == Level::Expert && deal.decisions(COMPUTER).all(repeats)
    }
}

fn rate(losses: impl Iterator<Item = f64>, decisions: usize) -> f64 {
    losses.fold(0.0, |sum, loss| sum + loss) / decisions.max(1) as f64
}
