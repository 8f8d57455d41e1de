//! Everything that a game is: its settings, its secrets, its decks card by card, and its turns.

use smallvec::SmallVec;

use super::Start;
use super::settings::{Settings, Side};
use crate::cards::{Action, Deck, Secret};

/// What one version added to a game.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Turn {
    /// The actions of both sides until the player was to move again.
    Played(Actions),
    Undone,
    /// The player gave up. No turn follows it.
    Resigned,
}

pub(super) type Actions = SmallVec<[Action; 8]>;

/// Loading replays it, and never asks the computer player. The saved forms are made from it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Journal {
    pub settings: Settings,
    pub start: Start,
    /// Who led in the first deal.
    pub leader: Side,
    pub deck_secret: Secret,
    pub computer_secret: Secret,
    pub hinted: bool,
    pub decks: Vec<Deck>,
    /// One for each version.
    pub turns: Vec<Turn>,
}

impl Journal {
    /// The deck of the deal with this number: the recorded one, or else a new one that is recorded.
    pub fn deck(&mut self, number: usize) -> Deck {
        let index = number - 1;
        if index == self.decks.len() {
            self.decks.push(self.start.decks.get(index).copied().unwrap_or_else(|| self.deck_secret.deck(index)));
        }
        self.decks[index]
    }

    pub fn salt(&self, number: usize) -> String {
        hex::encode(self.deck_secret.salt(number - 1))
    }

    pub fn commitment(&self, number: usize) -> String {
        self.decks[number - 1].commitment(&self.salt(number))
    }

    pub fn resigned(&self) -> bool {
        matches!(self.turns.last(), Some(Turn::Resigned))
    }

    pub fn undos(&self) -> usize {
        self.turns.iter().filter(|&turn| *turn == Turn::Undone).count()
    }
}
