//! Decks, and the secret that shuffles them.

use rand::rngs::ChaCha20Rng;
use rand::{CryptoRng, SeedableRng};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::{Card, CardSet, Dice, Invalid, dice};

/// The twenty cards in the order of dealing: 0–4 go to the player who leads, 5–9 to the other,
/// 10–18 are the talon from the top, and 19 lies face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Card>")]
pub struct Deck([Card; Card::COUNT]);

impl Deck {
    const SORTED: [Card; Card::COUNT] = {
        let mut cards = [Card::at(0); Card::COUNT];
        let mut index = 0;
        while index < Card::COUNT {
            cards[index] = Card::at(index as u32);
            index += 1;
        }
        cards
    };

    /// The deck of these cards, if they are the whole pack.
    pub fn new(cards: &[Card]) -> Result<Self, Invalid> {
        let whole = cards.try_into().map_err(|_| Invalid::new(format!("a deck has 20 cards, not {}", cards.len())))?;
        CardSet::distinct(cards.iter().copied())?;
        Ok(Self(whole))
    }

    /// The first deck of a match with this seed.
    pub fn from_seed(seed: u64) -> Self {
        Secret::from_seed(seed, Secret::DECKS).deck(0)
    }

    /// A quick shuffle for simulations.
    #[inline]
    pub fn shuffled(dice: &mut Dice) -> Self {
        let mut cards = Self::SORTED;
        dice.shuffle(&mut cards);
        Self(cards)
    }

    /// The cards in the order of dealing.
    pub fn cards(&self) -> &[Card; Card::COUNT] {
        &self.0
    }

    /// The card that lies face up and makes trumps.
    pub fn face_up(&self) -> Card {
        self.0[19]
    }

    /// The SHA-256, in hex, of the salt, a colon, and the cards with a space between them.
    pub fn commitment(&self, salt: &str) -> String {
        let cards = self.0.map(Card::notation).join(" ");
        hex::encode(Sha256::digest(format!("{salt}:{cards}")))
    }
}

/// As a list with a length, which is how it is read.
impl Serialize for Deck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(serializer)
    }
}

impl TryFrom<Vec<Card>> for Deck {
    type Error = Invalid;

    fn try_from(cards: Vec<Card>) -> Result<Self, Invalid> {
        Self::new(&cards)
    }
}

/// 256 bits from which a game derives its decks, or its computer's choices. What is derived from it
/// can be shown without giving away the rest. The derivations are part of the saved format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Secret([u8; 32]);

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
        dice::shuffle(&mut ChaCha20Rng::from_seed(self.derive("deck", deal as u64)), &mut cards);
        Deck(cards)
    }

    pub fn salt(&self, deal: usize) -> [u8; 16] {
        let bytes = self.derive("salt", deal as u64);
        std::array::from_fn(|i| bytes[i])
    }
}

impl Serialize for Secret {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { hex::serialize(self.0, serializer) } else { self.0.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            hex::deserialize(deserializer)
        } else {
            Deserialize::deserialize(deserializer)
        }
        .map(Self)
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Secret(…)")
    }
}
