//! The secrets that shuffle a match's decks.

use rand::rngs::ChaCha20Rng;
use rand::{CryptoRng, SeedableRng};
use sha2::{Digest, Sha256};

use super::Deck;
use crate::support::shuffle;

/// 256 bits from which a game derives its decks, or its computer's choices. What is derived from it
/// can be shown without giving away the rest. The derivations are part of the saved format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Secret(pub [u8; 32]);

impl Secret {
    pub const DECKS: &str = "decks";
    pub const COMPUTER: &str = "computer";

    pub fn random(entropy: &mut impl CryptoRng) -> Self {
        let mut bytes = [0; 32];
        entropy.fill_bytes(&mut bytes);
        Self(bytes)
    }

    pub fn from_seed(seed: u64, purpose: &str) -> Self {
        Self(Self([0; 32]).derive(purpose, seed))
    }

    fn derive(&self, purpose: &str, number: u64) -> [u8; 32] {
        Sha256::new().chain_update(self.0).chain_update(purpose).chain_update(number.to_le_bytes()).finalize().into()
    }

    pub fn number(&self, purpose: &str, index: u64) -> u64 {
        let bytes = self.derive(purpose, index);
        u64::from_le_bytes(std::array::from_fn(|i| bytes[i]))
    }

    pub fn deck(&self, deal: usize) -> Deck {
        let mut cards = Deck::SORTED;
        shuffle(&mut ChaCha20Rng::from_seed(self.derive("deck", deal as u64)), &mut cards);
        Deck(cards)
    }

    pub fn salt(&self, deal: usize) -> [u8; 16] {
        let bytes = self.derive("salt", deal as u64);
        std::array::from_fn(|i| bytes[i])
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Secret(…)")
    }
}
