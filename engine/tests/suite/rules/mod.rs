//! One test for each sentence of the rules. Hearts are trumps.

mod closing;
mod dealing;
mod lead;
mod matches;
mod presets;
mod tricks;
mod winning;

use schnapps_engine::{Deal, Rules};

use crate::support::{Layout, deck, hands};

const LEADER: &str = "AC KS QS JH TD";
const DEALER: &str = "TC JC AS QH JD";

/// A fresh deal in which the leader may exchange, close and marry.
fn fresh(rules: Rules) -> Deal {
    Deal::from_deck(deck(LEADER, DEALER, "KH TH QC KC QD KD AD JS TS", "AH"), rules)
}

/// The same hands later in a deal, over this many face-down cards.
fn later(face_down: usize) -> Layout {
    hands(LEADER, DEALER).talon("AH", face_down)
}
