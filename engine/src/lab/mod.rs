//! For those who write and train bots: the arena, batches of deals, features and self-play.

mod arena;
mod batch;
mod features;
#[cfg(any(test, feature = "training"))]
pub mod training;

pub use arena::{Arena, ArenaError, ArenaResult, Player, PlayerError};
pub use batch::{Batch, BatchError};
pub use features::{FEATURE_COUNT, FEATURE_VERSION, feature_names};
