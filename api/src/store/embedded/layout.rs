//! The keys and values in sled. Directories of earlier releases must stay readable.
//!
//! | Key | Value |
//! |---|---|
//! | `g`, id | revision and time (8 bytes each, big-endian), start key (16 bytes, zeros for none), data |
//! | `s`, start key | id |
//! | `layout` | `1` |
//! | `~seal` | The latest [`Seal`](super::seal::Seal), in postcard. Release 0.1.0 neither writes nor reads it |

use crate::store::id::{GameId, KeyHash, StartKey};
use crate::store::{Row, Stamp};

pub const LAYOUT_KEY: &[u8] = b"layout";
pub const LAYOUT: &[u8] = b"1";
/// It sorts last, so that its page, which every commit changes, is seldom one of games.
pub const SEAL_KEY: &[u8] = b"~seal";

pub type Key = [u8; 17];

fn key(prefix: u8, bytes: [u8; 16]) -> Key {
    let mut key = [prefix; 17];
    key[1..].copy_from_slice(&bytes);
    key
}

pub fn game_key(id: GameId) -> Key {
    key(b'g', id.0)
}

pub fn start_key(hash: StartKey) -> Key {
    key(b's', hash.0)
}

/// The game that a key in sled stands for, if it is a game's.
pub fn game_of(key: &[u8]) -> Option<GameId> {
    id(key.strip_prefix(b"g")?)
}

/// The key that ends like this, in a page that begins at `low`. sled leaves out what a page's keys share.
pub fn complete_key(low: &[u8], end: &[u8]) -> Option<Vec<u8>> {
    if end == LAYOUT_KEY || end == SEAL_KEY {
        return Some(end.to_vec());
    }
    Some([low.get(..size_of::<Key>().checked_sub(end.len())?)?, end].concat())
}

pub fn id(bytes: &[u8]) -> Option<GameId> {
    bytes.try_into().ok().map(GameId)
}

pub fn encode(row: &Row) -> Vec<u8> {
    let Stamp { revision, updated, start_key } = row.stamp;
    let start_key = start_key.map_or([0; 16], |key| key.0);
    [&revision.to_be_bytes()[..], &updated.to_be_bytes(), &start_key, &row.data].concat()
}

/// A value too short for a stamp is all data, which then fails to decode as that one game.
pub fn split(value: &[u8]) -> (Stamp, &[u8]) {
    let stamped = || {
        let (revision, rest) = value.split_first_chunk()?;
        let (updated, rest) = rest.split_first_chunk()?;
        let (key, data) = rest.split_first_chunk()?;
        let start_key = (*key != [0; 16]).then_some(KeyHash(*key));
        Some((
            Stamp { revision: u64::from_be_bytes(*revision), updated: u64::from_be_bytes(*updated), start_key },
            data,
        ))
    };
    stamped().unwrap_or_else(|| (Stamp::first(None), value))
}

pub fn decode(value: &[u8]) -> Row {
    let (stamp, data) = split(value);
    Row { stamp, data: data.to_vec() }
}
