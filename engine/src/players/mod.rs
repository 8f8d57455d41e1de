//! The computer players. Each sees only a [`View`].

mod level;
mod pimc;

pub use level::{Level, Strategy};

use crate::{Action, View};

impl Strategy {
    /// The player's action, or `None` if the viewer is not to move. It follows from the view and
    /// the seed alone, on every CPU.
    pub fn choose(self, view: &View, seed: u64) -> Option<Action> {
        let legal = view.legal_actions();
        if legal.len() <= 1 {
            return legal.iter().next();
        }
        let dice = &mut view.dice(seed);
        match self {
            Self::Level(Level::Random) => dice.pick(legal.without(Action::CLOSE).iter()),
            Self::Level(level) => pimc::choose(view, level as u32, dice),
            Self::Pimc(samples) => pimc::choose(view, samples, dice),
        }
    }
}

/// Orders actions of equal value: plain cards before trumps, the cheapest first, and closing last.
fn cost(view: &View, action: Action) -> (bool, bool, u8) {
    let card = action.card();
    let trump = card.is_some_and(|card| card.suit() == view.table().trump);
    (action == Action::CLOSE, trump, card.map_or(0, |card| card.points()))
}
