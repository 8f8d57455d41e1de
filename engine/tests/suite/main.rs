//! The engine, tested through its public API. One binary, to link once.

mod arena;
mod brute_force;
mod cases;
mod coach;
mod endgames;
mod events;
mod hidden_cards;
mod matches;
mod model;
mod mutations;
mod notation;
mod players;
mod positions;
mod properties;
mod rules;
mod saved;
mod solver;
mod support;
mod vectors;
