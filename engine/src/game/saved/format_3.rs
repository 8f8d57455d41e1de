//! Format 3 of a saved game: format 1, and a list of what that cannot hold. The number 2 names the stores' rows.
//!
//! A later setting is a new variant at the end of [`Addition`]. A reader that does not know it refuses the game.
//! All else is frozen.

use serde::{Deserialize, Serialize};

use super::format_1;
use crate::cards::Deck;
use crate::deal::saved::Version;
use crate::game::journal::{Journal, Turn};
use crate::support::{Invalid, ensure};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGame {
    format: Version<3>,
    additions: Vec<Addition>,
    game: format_1::SavedGame,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Addition {
    /// The chosen decks, dealt or not.
    Decks(Vec<Deck>),
    /// The score that the match started from: the player's, then the computer's.
    Score([u8; 2]),
    /// The player resigned after the last turn.
    Resigned,
}

impl SavedGame {
    /// `None` for a game that format 1 holds.
    pub fn of(journal: &Journal) -> Option<Self> {
        let decks = (!journal.start.decks.is_empty()).then(|| Addition::Decks(journal.start.decks.clone()));
        let all = [decks, journal.start.score.map(Addition::Score), journal.resigned().then_some(Addition::Resigned)];
        let additions: Vec<_> = all.into_iter().flatten().collect();
        (!additions.is_empty()).then(|| Self { format: Version, additions, game: journal.into() })
    }
}

impl TryFrom<SavedGame> for Journal {
    type Error = Invalid;

    fn try_from(saved: SavedGame) -> Result<Self, Invalid> {
        let (mut journal, mut kinds) = (Self::try_from(saved.game)?, Vec::new());
        ensure!(!saved.additions.is_empty(), "its additions are missing");
        for addition in saved.additions {
            ensure!(!kinds.contains(&std::mem::discriminant(&addition)), "it has an addition twice");
            kinds.push(std::mem::discriminant(&addition));
            match addition {
                Addition::Decks(decks) => journal.start.decks = decks,
                Addition::Score(score) => journal.start.score = Some(score),
                Addition::Resigned => journal.turns.push(Turn::Resigned),
            }
        }
        journal.start.check(journal.settings.target)?;
        let as_chosen = journal.decks.iter().zip(&journal.start.decks).all(|(dealt, chosen)| dealt == chosen);
        ensure!(as_chosen, "a deck that was dealt is not the chosen one");
        Ok(journal)
    }
}
