//! The computer players. Each sees only a [`View`].

mod casual;
mod level;
mod pimc;
pub(crate) mod strong;

pub use level::{Level, Strategy};

use crate::ai::network::Model;
use crate::cards::Action;
use crate::deal::View;
use casual::Casual;

impl Strategy {
    /// The player's action, or `None` if the viewer is not to move. It follows from the view and
    /// the seed alone, on every CPU.
    pub fn choose(self, view: &View, seed: u64) -> Option<Action> {
        let legal = view.legal_actions();
        if legal.len() <= 1 {
            return legal.iter().next();
        }
        let (dice, model) = (&mut view.dice(seed), &Model::built_in());
        match self {
            Self::Level(Level::Random) => dice.pick(legal.without(Action::CLOSE).iter()),
            Self::Level(Level::Beginner) => Casual::BEGINNER.choose(view, model, seed, dice),
            Self::Level(Level::Intermediate) => Casual::INTERMEDIATE.choose(view, model, seed, dice),
            // With the talon used up all cards are known, so one sample is exact.
            Self::Level(Level::Expert | Level::Master) if view.table().face_down == 0 => pimc::choose(view, 1, dice),
            Self::Level(Level::Expert) => strong::expert(view, model, dice),
            Self::Level(Level::Master) => Some(strong::master(view, model, dice)),
            Self::Pimc(samples) => pimc::choose(view, samples, dice),
        }
    }

    /// The same, or `None` as soon as `wanted` says no. Only `pimc:N` can think for seconds, so only it asks.
    pub fn choose_while(self, view: &View, seed: u64, mut wanted: impl FnMut() -> bool) -> Option<Action> {
        match self {
            Self::Pimc(samples) if view.legal_actions().len() > 1 => {
                pimc::choose_while(view, samples, &mut view.dice(seed), &mut wanted)
            }
            _ => self.choose(view, seed),
        }
    }
}

/// Orders actions of equal value: plain cards before trumps, the cheapest first, and closing last.
fn cost(view: &View, action: Action) -> (bool, bool, u8) {
    let card = action.card();
    let trump = card.is_some_and(|card| card.suit() == view.table().trump);
    (action == Action::CLOSE, trump, card.map_or(0, |card| card.points()))
}
