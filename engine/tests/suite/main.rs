//! The engine, tested through its public API. One binary, to link once.

mod arena;
mod cases;
mod coach;
mod events;
mod hidden_cards;
mod model;
mod mutations;
mod notation;
mod positions;
mod properties;
mod rules;
mod saved;
mod support;
mod vectors;
