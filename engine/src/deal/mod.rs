//! One deal with its history: as an onlooker, one player and the dealer know it.

mod dealt;
mod history;
mod public_state;
pub(crate) mod saved;
mod setup;
mod start;
mod view;

pub use dealt::Deal;
pub(crate) use history::{PastAction, PublicHistory};
pub(crate) use public_state::PublicState;
pub use setup::{Closer, Setup};
pub(crate) use start::HistoryStart;
pub(crate) use view::check_score;
pub use view::{LONGEST_MATCH, View};
