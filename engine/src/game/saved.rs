//! The saved form of a match: its secrets, its decks card by card, and its turns.

use serde::{Deserialize, Serialize};

use super::{First, Game, Settings, Side, Target};
use crate::deck::Secret;
use crate::format::Format;
use crate::invalid::ensure;
use crate::{Action, Deck, Invalid, Level, Rules};

/// Everything that a match is. Loading replays it, and never asks the computer player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Journal {
    pub format: Format,
    #[serde(deserialize_with = "WholeSettings::deserialize")]
    pub settings: Settings,
    /// Who led in the first deal.
    pub leader: Side,
    pub deck_secret: Secret,
    pub computer_secret: Secret,
    pub hinted: bool,
    pub decks: Vec<Deck>,
    /// One for each version: the actions of both sides until the player was to move again. An undo
    /// is null.
    pub turns: Vec<Option<Vec<Action>>>,
}

/// A request may leave a setting out, but a saved game that lacks one is damaged.
#[derive(Deserialize)]
#[serde(remote = "Settings", deny_unknown_fields)]
struct WholeSettings {
    level: Level,
    target: Target,
    rules: Rules,
    first: First,
    seed: Option<u64>,
}

impl Game {
    /// The saved form. It holds the hidden cards, and the secret of all later deals.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a journal has only string keys")
    }

    /// Loads a saved match by replaying it.
    pub fn from_json(text: &str) -> Result<Self, Invalid> {
        crate::notation::from_json(text).map_err(|error| Invalid::new(format!("not a saved game: {error}")))
    }

    pub(super) fn replay(mut journal: Journal) -> Result<Self, Invalid> {
        let (turns, decks) = (std::mem::take(&mut journal.turns), journal.decks.len());
        ensure!(matches!(turns.first(), Some(Some(_))), "the first turn is missing");
        let mut game = Self::dealt(journal);
        for (number, turn) in (1..).zip(turns) {
            game.replay_turn(turn, number == 1).map_err(|error| Invalid::new(format!("turn {number}: {error}")))?;
        }
        ensure!(game.round.number == decks, "there are {decks} decks for {} deals", game.round.number);
        Ok(game)
    }

    fn replay_turn(&mut self, turn: Option<Vec<Action>>, is_first: bool) -> Result<(), Invalid> {
        let Some(actions) = turn else {
            return self.undo().map(drop).map_err(Invalid::new);
        };
        if !is_first {
            ensure!(!actions.is_empty(), "it has no action");
            self.journal.turns.push(Some(Vec::new()));
        }
        for (index, action) in actions.into_iter().enumerate() {
            self.check(action).map_err(Invalid::new)?;
            let side = if index == 0 && !is_first { Side::You } else { Side::Computer };
            ensure!(self.round.to_move() == Some(side), "{action} belongs to the next turn");
            self.apply(action);
        }
        ensure!(self.round.to_move() != Some(Side::Computer), "the computer's move is missing");
        Ok(())
    }
}

impl Serialize for Game {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.journal.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::replay(Journal::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
