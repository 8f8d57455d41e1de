//! A match that starts from chosen cards or a chosen score.

use serde::{Deserialize, Serialize};

use super::{First, Settings};
use crate::ai::Level;
use crate::cards::Deck;
use crate::deal::LONGEST_MATCH;
use crate::matches::Target;
use crate::rules::Rules;
use crate::support::{Invalid, ensure};

/// What a match starts from, where that is chosen. A game with any of it is marked as `seeded`.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The decks of the first deals. Later deals are shuffled.
    pub decks: Vec<Deck>,
    /// The game points that the player and the computer need, in place of the target.
    pub score: Option<[u8; 2]>,
}

impl Start {
    /// The most decks: as many as the longest match has deals.
    pub const MAX_DECKS: usize = 2 * LONGEST_MATCH as usize - 1;

    /// A start from these decks, which may be none, and this score.
    pub fn new(decks: Vec<Deck>, score: Option<[u8; 2]>) -> Self {
        Self { decks, score }
    }

    /// Whether anything is chosen.
    pub fn is_chosen(&self) -> bool {
        !self.decks.is_empty() || self.score.is_some()
    }

    /// Refuses what a match to this target cannot start from.
    pub fn check(&self, target: Target) -> Result<(), Invalid> {
        let (decks, most) = (self.decks.len(), Self::MAX_DECKS);
        ensure!(decks <= most, "decks has {decks} decks, but no match has more than {most} deals");
        let target = target.points();
        for needed in self.score.into_iter().flatten() {
            ensure!((1..=target).contains(&needed), "a score is from 1 to the target, which is {target}, not {needed}");
        }
        Ok(())
    }
}

/// Without the cards, which may be those of later deals.
impl std::fmt::Debug for Start {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Start").field("decks", &self.decks.len()).field("score", &self.score).finish()
    }
}

/// The options of a match. Each may be left out.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Settings))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GameOptions {
    /// How well the computer plays.
    level: Level,
    /// The score from which both count down.
    target: Target,
    /// The rules.
    rules: Rules,
    /// Who leads in the first deal.
    first: First,
    /// Fixes the cards and the computer's choices. Whoever knows it knows the cards, so such a game
    /// is marked as `seeded`.
    #[cfg_attr(feature = "openapi", schema(format = "uint64"))]
    seed: Option<u64>,
    /// The decks of the first deals; later ones are shuffled. Of each, 0–4 go to the side that leads, 5–9 to the other,
    /// 10–18 are the talon from the top, and 19 lies face up. Such a game is marked as `seeded`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_items = 17))]
    decks: Option<Vec<Deck>>,
    /// The game points that you and the computer need, from 1 to `target`. Such a game is marked as `seeded`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<u8>>, min_items = 2, max_items = 2))]
    score: Option<[u8; 2]>,
}

impl GameOptions {
    /// What [`Game::starting_from`](crate::Game::starting_from) takes, if they fit together.
    pub fn checked(self) -> Result<(Settings, Start), Invalid> {
        let Self { level, target, rules, first, seed, decks, score } = self;
        let start = Start { decks: decks.unwrap_or_default(), score };
        start.check(target)?;
        Ok((Settings { level, target, rules, first, seed }, start))
    }
}
