//! The saved forms of a game. Each released layout is frozen in a file of its own, and shares no
//! struct with the live types.
//!
//! A later setting becomes a field of the journal, and gets the next layout. A game is written in the
//! oldest layout that holds all of it, so that an older server can read every game that it can play.

mod format_1;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Game;
use crate::deal::saved::Version;
use crate::support::{Invalid, check_size, ensure, from_json};

/// The version of the saved form of a game that uses no later setting. Deals and views count their own.
pub const FORMAT_VERSION: u64 = 1;

/// Room for a whole match in binary.
const USUAL_BYTES: usize = 512;

impl Game {
    /// The saved form. It holds the hidden cards, and the secret of all later deals.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a journal has only string keys")
    }

    /// Loads a saved match by replaying it.
    pub fn from_json(text: &str) -> Result<Self, Invalid> {
        from_json(text).map_err(not_a_game)
    }

    /// The same in binary: about a quarter of the size, and quicker to write and to load.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, Vec::with_capacity(USUAL_BYTES)).expect("every list has a length")
    }

    /// Loads what [`to_bytes`](Self::to_bytes) saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Invalid> {
        let load = || {
            check_size(bytes)?;
            // postcard drops the messages of errors, so what has a message is checked outside it.
            bytes.first().map(|&format| Version::<1>::try_from(u64::from(format))).transpose().map_err(Invalid::new)?;
            let (saved, rest) = postcard::take_from_bytes::<format_1::SavedGame>(bytes).map_err(Invalid::new)?;
            ensure!(rest.is_empty(), "{} bytes follow its end", rest.len());
            Self::load(saved.try_into()?)
        };
        load().map_err(not_a_game)
    }
}

fn not_a_game(cause: Invalid) -> Invalid {
    Invalid::new(format!("not a saved game: {cause}"))
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        format_1::SavedGame::from(&self.journal).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let journal = format_1::SavedGame::deserialize(deserializer)?.try_into();
        journal.and_then(Self::load).map_err(serde::de::Error::custom)
    }
}
