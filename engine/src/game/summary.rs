//! A match in one line of a list.

use serde::Serialize;

use super::{BySide, Game, Side, Status};
use crate::ai::Level;
use crate::matches::Target;
use crate::rules::Rules;

/// How a match stands, without a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MatchSummary {
    /// Whether the match goes on.
    pub status: Status,
    /// Who won the match.
    pub winner: Option<Side>,
    /// The game points that each side still needs. Both are above 0 in a match that was resigned.
    pub score: BySide,
    /// How well the computer plays.
    pub level: Level,
    /// The length of the match.
    pub target: Target,
    /// The rules.
    pub rules: Rules,
    /// Whether the client chose the seed, the decks or the score.
    pub seeded: bool,
    /// Whether a hint or an undo was used.
    pub assisted: bool,
}

impl Game {
    /// How the match stands, without a card.
    pub fn summary(&self) -> MatchSummary {
        let settings = self.settings();
        MatchSummary {
            status: if self.winner().is_some() { Status::Finished } else { Status::Playing },
            winner: self.winner(),
            score: self.score(),
            level: settings.level,
            target: settings.target,
            rules: settings.rules,
            seeded: settings.seed.is_some() || self.journal.start.is_chosen(),
            assisted: self.assisted(),
        }
    }
}
