//! What is stored of a game: the engine's saved form, and the keys of its turns.

use std::collections::BTreeMap;

use schnapps_engine::Game;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::id::TurnKey;

/// The version of the stored form that this release writes. The game inside has its own.
const FORMAT: u64 = 1;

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
pub struct Receipt(pub String, pub u64, pub bool);

impl Saved {
    pub fn new(game: Game) -> Self {
        Self { format: FORMAT, game, keys: BTreeMap::new() }
    }

    pub fn decode(data: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(data)
    }

    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("every map key is a string")
    }
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        FORMAT => Ok(FORMAT),
        other => Err(de::Error::custom(format!("format {other} is unknown: this release reads format {FORMAT}"))),
    }
}
