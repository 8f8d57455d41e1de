//! The saved form of a match: its secrets, its decks card by card, and its turns.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{First, Game, Settings, Side, Target};
use crate::deck::Secret;
use crate::format::Format;
use crate::invalid::ensure;
use crate::{Action, Deck, Invalid, Level, Rules};

/// Room for a whole match in binary.
const USUAL_BYTES: usize = 512;

/// The actions of both sides until the player is to move again.
pub(super) type Turn = SmallVec<[Action; 8]>;

/// Everything that a match is. Loading replays it, and never asks the computer player.
///
/// The binary form has no keys, so the order of fields and variants is part of the format, here and
/// in every type inside.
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
    /// One for each version. An undo is null.
    pub turns: Vec<Option<Turn>>,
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

    /// The same in binary: about a quarter of the size, and quicker to write and to load.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, Vec::with_capacity(USUAL_BYTES)).expect("every list has a length")
    }

    /// Loads what [`to_bytes`](Self::to_bytes) saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Invalid> {
        let load = || {
            // postcard drops the messages of errors, so what has a message is checked outside it.
            bytes.first().map(|&format| Format::try_from(u64::from(format))).transpose().map_err(Invalid::new)?;
            let (journal, rest) = postcard::take_from_bytes(bytes).map_err(Invalid::new)?;
            ensure!(rest.is_empty(), "{} bytes follow its end", rest.len());
            Self::load(journal)
        };
        load().map_err(|error| Invalid::new(format!("not a saved game: {error}")))
    }

    fn load(journal: Journal) -> Result<Self, Invalid> {
        let (decks, before_last) = (journal.decks.len(), journal.turns.len().saturating_sub(1));
        let game = Self::replay(journal, before_last as u64)?;
        ensure!(game.round.number == decks, "there are {decks} decks for {} deals", game.round.number);
        Ok(game)
    }

    /// The match of a journal, with the events after version `told_since`.
    pub(super) fn replay(mut journal: Journal, told_since: u64) -> Result<Self, Invalid> {
        let room = Vec::with_capacity(journal.turns.len() + 1);
        let turns = std::mem::replace(&mut journal.turns, room);
        ensure!(matches!(turns.first(), Some(Some(_))), "the first turn is missing");
        let mut game = Self::dealt(journal, told_since);
        for (number, turn) in (1..).zip(turns) {
            game.replay_turn(turn, number == 1).map_err(|error| Invalid::new(format!("turn {number}: {error}")))?;
        }
        Ok(game)
    }

    fn replay_turn(&mut self, turn: Option<Turn>, is_first: bool) -> Result<(), Invalid> {
        let Some(actions) = turn else {
            return self.undo_point().map(|kept| self.take_back(kept)).map_err(Invalid::new);
        };
        if !is_first {
            ensure!(!actions.is_empty(), "it has no action");
            self.journal.turns.push(Some(Turn::new()));
        }
        for (index, action) in actions.into_iter().enumerate() {
            self.check(action).map_err(Invalid::new)?;
            let side = if index == 0 && !is_first { Side::You } else { Side::Computer };
            ensure!(self.round.mover() == Some(side), "{action} belongs to the next turn");
            self.apply(action);
        }
        ensure!(self.round.mover() != Some(Side::Computer), "the computer's move is missing");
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
        Self::load(Journal::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
