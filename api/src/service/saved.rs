//! What is stored of a game: the engine's saved form, and the keys of its turns.
//!
//! | Format | Where | Form |
//! |---|---|---|
//! | 1 | Exports. A store may hold it too | The JSON of [`Saved`] |
//! | 2 | Stores | The byte 2, the keys in postcard, then the game's binary form |
//!
//! Release 0.1.0 refuses anything more in either, so a game's start time is kept among its keys.

use std::collections::BTreeMap;
use std::error::Error;

use schnapps_engine::{Action, Game};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::store::id::{KeyHash, TurnKey};

const JSON_FORMAT: u64 = 1;
const BINARY_FORMAT: u8 = 2;
/// Room for a whole match with a key on every turn.
const USUAL_BYTES: usize = 1024;

/// The hash of no key that anyone can find. Its receipt has the start time as its `version`, and release 0.1.0
/// keeps it through moves, exports and imports like any other.
const START_TIME: TurnKey = KeyHash([0; 8]);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    #[serde(deserialize_with = "known_format")]
    format: u64,
    pub game: Game,
    pub keys: BTreeMap<TurnKey, Receipt>,
}

/// All that is needed to answer a turn again: the request, and the `version` and `assisted` of its
/// answer. It is written as a tuple because a game holds one for each turn.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(from = "(TurnRequest, u64, bool)", into = "(TurnRequest, u64, bool)")]
pub struct Receipt {
    pub request: TurnRequest,
    pub version: u64,
    pub assisted: bool,
}

impl From<(TurnRequest, u64, bool)> for Receipt {
    fn from((request, version, assisted): (TurnRequest, u64, bool)) -> Self {
        Self { request, version, assisted }
    }
}

impl From<Receipt> for (TurnRequest, u64, bool) {
    fn from(receipt: Receipt) -> Self {
        (receipt.request, receipt.version, receipt.assisted)
    }
}

/// What a turn asks, however it was spelt. In JSON it is `play:TH@3`, or `undo` with no version.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct TurnRequest {
    pub turn: Turn,
    pub version: Option<u64>,
}

/// Stores hold the number of the variant, so the order is fixed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    Undo,
    Play(Action),
    Resign,
}

impl Saved {
    pub fn new(game: Game) -> Self {
        Self { format: JSON_FORMAT, game, keys: BTreeMap::new() }
    }

    /// A game that starts at this time, in seconds since 1970.
    pub fn starting(game: Game, time: u64) -> Self {
        let request = TurnRequest { turn: Turn::Undo, version: None };
        Self { keys: [(START_TIME, Receipt { request, version: time, assisted: false })].into(), ..Self::new(game) }
    }

    pub fn started(&self) -> Option<u64> {
        self.keys.get(&START_TIME).map(|receipt| receipt.version)
    }

    pub fn decode(data: &[u8]) -> Result<Self, Box<dyn Error>> {
        match data {
            [BINARY_FORMAT, rest @ ..] => {
                let (keys, game) = postcard::take_from_bytes(rest)?;
                Ok(Self { keys, ..Self::new(Game::from_bytes(game)?) })
            }
            [b'{', ..] => Ok(serde_json::from_slice(data)?),
            [format, ..] => Err(format!("format {format} is unknown: this release reads up to {BINARY_FORMAT}").into()),
            [] => Err("it is empty".into()),
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let data = postcard::to_extend(&(BINARY_FORMAT, &self.keys), Vec::with_capacity(USUAL_BYTES));
        let mut data = data.expect("a map has a length");
        data.extend(self.game.to_bytes());
        data
    }
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        JSON_FORMAT => Ok(JSON_FORMAT),
        other => Err(de::Error::custom(format!("format {other} is unknown: this release reads format {JSON_FORMAT}"))),
    }
}

impl Serialize for TurnRequest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        let turn = match self.turn {
            Turn::Undo => "undo".to_owned(),
            Turn::Resign => "resign".to_owned(),
            Turn::Play(action) => action.to_string(),
        };
        let version = self.version.map(|version| format!("@{version}")).unwrap_or_default();
        serializer.serialize_str(&(turn + &version))
    }
}

impl<'de> Deserialize<'de> for TurnRequest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Self::deserialize(deserializer);
        }
        let text = String::deserialize(deserializer)?;
        let (turn, version) = text.split_once('@').map_or((&*text, None), |(turn, version)| (turn, Some(version)));
        let not_a_version = |error| de::Error::custom(format!("the version of a key's request: {error}"));
        Ok(Self {
            turn: match turn {
                "undo" => Turn::Undo,
                "resign" => Turn::Resign,
                action => Turn::Play(action.parse().map_err(de::Error::custom)?),
            },
            version: version.map(str::parse).transpose().map_err(not_a_version)?,
        })
    }
}
