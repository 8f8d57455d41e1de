//! Views and events in English, for the terminal, for chats and for language models.

mod event;
mod view;

pub use view::Row;

use crate::cards::Card;
use crate::rules::Reason;
use crate::support::joined;

/// By suit, the strongest first.
fn hand_order(cards: impl IntoIterator<Item = Card>) -> String {
    let mut cards: Vec<_> = cards.into_iter().collect();
    cards.sort_by_key(|card| (card.suit(), std::cmp::Reverse(card.rank())));
    joined(cards, " ")
}

fn game_points(count: u8) -> String {
    format!("{count} game point{}", if count == 1 { "" } else { "s" })
}

/// A subject with its verb, which must be a regular one. `other` is `None` for the player.
fn does(other: Option<&str>, verb: &str) -> String {
    other.map_or_else(|| format!("You {verb}"), |other| format!("The {other} {verb}s"))
}

fn wins(other: Option<&str>, count: u8, reason: Reason) -> String {
    let why = match reason {
        Reason::Reached66 => "by reaching 66",
        Reason::LastTrick => "by taking the last trick",
        Reason::CloseFailed => "as the close has failed",
    };
    format!("{} {} {why}.", does(other, "win"), game_points(count))
}
