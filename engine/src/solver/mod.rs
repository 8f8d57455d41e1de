//! Exact values: with all cards open, and on a view with at most one face-down card.

mod endgame;
mod open;

pub(crate) use endgame::{Utility, Worlds};
pub use open::Solver;
