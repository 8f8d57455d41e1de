//! The secrets that lead to a game.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

/// 128 random bits that are the key to a game. Keep them secret.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[schema(value_type = String, pattern = "^[0-9a-f]{32}$")]
pub struct GameId(#[serde(with = "hex")] pub [u8; 16]);

impl GameId {
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// The whole id, for its owner. It has no `Display`, so that it cannot slip into a log.
    pub fn reveal(self) -> String {
        hex::encode(self.0)
    }
}

impl FromStr for GameId {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

/// Enough of the id to follow a game through a log, and too little to open it.
impl fmt::Debug for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(&self.0[..4]))
    }
}

/// The start of the SHA-256 of an `Idempotency-Key`. The key itself is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyHash<const BYTES: usize>(pub [u8; BYTES]);

/// The key that started a game, which must differ from that of every other game.
pub type StartKey = KeyHash<16>;
/// The key of an action or undo, which must differ only from the few hundred others of its game.
pub type TurnKey = KeyHash<8>;

impl<const BYTES: usize> KeyHash<BYTES> {
    pub fn of(key: &[u8]) -> Self {
        let digest = Sha256::digest(key);
        Self(std::array::from_fn(|index| digest[index]))
    }
}

impl<const BYTES: usize> Serialize for KeyHash<BYTES>
where
    [u8; BYTES]: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { hex::serialize(self.0, serializer) } else { self.0.serialize(serializer) }
    }
}

impl<'de, const BYTES: usize> Deserialize<'de> for KeyHash<BYTES>
where
    [u8; BYTES]: Deserialize<'de> + hex::FromHex<Error = hex::FromHexError>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            hex::deserialize(deserializer)
        } else {
            Deserialize::deserialize(deserializer)
        }
        .map(Self)
    }
}
