//! What is stored of a game: the engine's saved form, and the keys of its turns.
//!
//! | Format | Where | Form |
//! |---|---|---|
//! | 1 | Exports. A store may hold it too | The JSON of [`Saved`] |
//! | 2 | Stores | The byte 2, the keys in postcard, then the game's binary form |

use std::collections::BTreeMap;
use std::error::Error;

use schnapps_engine::{Action, Game};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::store::id::TurnKey;

const JSON_FORMAT: u64 = 1;
const BINARY_FORMAT: u8 = 2;
/// Room for a whole match with a key on every turn.
const USUAL_BYTES: usize = 1024;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    #[serde(deserialize_with = "known_format")]
    format: u64,
    pub game: Game,
    pub keys: BTreeMap<TurnKey, Receipt>,
}

/// All that is needed to answer a turn again: the request, then the `version` and `assisted` of its
/// answer. It is a tuple because a game holds one for each turn.
#[derive(Serialize, Deserialize)]
pub struct Receipt(pub Request, pub u64, pub bool);

/// What a turn asks, however it was spelt. In JSON it is `play:TH@3`, or `undo` with no version.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Request {
    /// None is an undo.
    pub action: Option<Action>,
    pub version: Option<u64>,
}

impl Saved {
    pub fn new(game: Game) -> Self {
        Self { format: JSON_FORMAT, game, keys: BTreeMap::new() }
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

impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        let deed = self.action.map_or_else(|| "undo".to_owned(), |action| action.to_string());
        let version = self.version.map(|version| format!("@{version}")).unwrap_or_default();
        serializer.serialize_str(&(deed + &version))
    }
}

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Self::deserialize(deserializer);
        }
        let text = String::deserialize(deserializer)?;
        let (deed, version) = text.split_once('@').map_or((&*text, None), |(deed, version)| (deed, Some(version)));
        let not_a_version = |error| de::Error::custom(format!("the version of a key's request: {error}"));
        Ok(Self {
            action: (deed != "undo").then(|| deed.parse()).transpose().map_err(de::Error::custom)?,
            version: version.map(str::parse).transpose().map_err(not_a_version)?,
        })
    }
}
