//! A match that starts from chosen cards or a chosen score.

use crate::cards::Deck;
use crate::deal::LONGEST_MATCH;
use crate::matches::Target;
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
