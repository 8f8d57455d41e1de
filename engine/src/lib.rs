#![doc = include_str!("../README.md")]

mod action;
mod analysis;
mod arena;
mod batch;
mod board;
mod card;
mod card_set;
mod deal;
mod deck;
mod dice;
mod features;
mod format;
mod game;
mod history;
mod illegal;
mod invalid;
mod legal;
mod network;
mod notation;
mod opening;
mod players;
mod position;
mod rules;
#[cfg(feature = "openapi")]
mod schema;
mod seat;
mod setup;
mod solver;
mod statistics;
mod table;
#[cfg(any(test, feature = "training"))]
pub mod training;
mod view;

pub use action::{Action, ActionKind, ActionSet, Actions};
pub use analysis::{ActionValue, Effort, analyse};
pub use arena::{Arena, ArenaError, ArenaResult, Player, PlayerError};
pub use batch::{Batch, BatchError};
pub use card::{Card, Rank, Suit};
pub use card_set::{CardSet, CardTwice, Cards};
pub use deal::Deal;
pub use deck::Deck;
pub use dice::{Dice, mix};
pub use features::{FEATURE_COUNT, FEATURE_VERSION, feature_names};
pub use format::FORMAT_VERSION;
pub use game::*;
pub use illegal::{IllegalAction, Rule};
pub use invalid::Invalid;
#[doc(hidden)]
pub use network::Kernel;
pub use notation::ParseError;
pub use players::{Level, Strategy};
pub use position::Position;
pub use rules::Rules;
pub use seat::Seat;
pub use setup::{Closer, Setup};
pub use solver::Solver;
pub use table::{Closing, HAND_SIZE, Outcome, Reason, Step, Table, Trick, WINNING_POINTS};
pub use view::{LONGEST_MATCH, View};
