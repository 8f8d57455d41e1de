//! The value types: cards, decks, actions and seats.

mod action;
mod card;
mod card_set;
mod deck;
mod seat;
mod secret;

pub use action::{Action, ActionKind, ActionSet, Actions};
pub use card::{Card, Rank, Suit};
pub use card_set::{CardSet, CardTwice, Cards};
pub use deck::Deck;
pub use seat::Seat;
pub(crate) use secret::Secret;
