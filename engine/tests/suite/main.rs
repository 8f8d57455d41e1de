//! The engine, tested through its public API. One binary, to link once.

mod arena;
mod brute_force;
mod cases;
mod coach;
mod deal_text;
mod endgames;
mod events;
mod hidden_cards;
mod luck;
mod manners;
mod match_life;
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
mod words;
mod written_cards;
mod written_positions;
