//! What sled should hold. Each commit begins by writing this into sled, and the ledger then counts it.

use serde::{Deserialize, Serialize};

use super::layout;

/// Stands for the contents of a store. A write updates it without a look at the other entries.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    pub games: u64,
    /// The sums of the entries' checksums.
    game_sum: u32,
    start_key_sum: u32,
}

impl Digest {
    pub fn add(&mut self, key: &[u8], value: &[u8]) {
        self.count(key, value, 1);
    }

    pub fn remove(&mut self, key: &[u8], value: &[u8]) {
        self.count(key, value, -1);
    }

    fn count(&mut self, key: &[u8], value: &[u8], times: i32) {
        let mut sum = crc32fast::Hasher::new();
        sum.update(key);
        sum.update(value);
        let sum = sum.finalize().wrapping_mul(times.cast_unsigned());
        if layout::game_of(key).is_some() {
            self.games = self.games.wrapping_add_signed(times.into());
            self.game_sum = self.game_sum.wrapping_add(sum);
        } else {
            self.start_key_sum = self.start_key_sum.wrapping_add(sum);
        }
    }

    pub fn has_the_games_of(&self, other: &Self) -> bool {
        (self.games, self.game_sum) == (other.games, other.game_sum)
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    /// A random number that ties a store to its ledger.
    pub store: u64,
    pub commit: u64,
    /// Before the commit, and after each of its writes. sled recovers a prefix of its writes, so a crash
    /// leaves one of these.
    pub steps: Vec<Digest>,
}

impl Seal {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a list has a length")
    }

    pub fn decode(value: &[u8]) -> Option<Self> {
        postcard::from_bytes(value).ok()
    }

    /// The contents that a store may have, if commits up to this one were acknowledged.
    pub fn allows(&self, acknowledged: u64) -> &[Digest] {
        match self.commit.cmp(&acknowledged) {
            std::cmp::Ordering::Less => &[],
            std::cmp::Ordering::Equal => &self.steps[self.steps.len().saturating_sub(1)..],
            std::cmp::Ordering::Greater => &self.steps,
        }
    }
}
