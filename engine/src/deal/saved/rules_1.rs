//! The rules in format 1 of games, deals and views. Frozen.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::{Rules, preset_or_switches};

/// In JSON a preset's name or every switch, and in binary every switch in this order. A request may
/// leave a switch out, but a saved form that lacks one is damaged.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Rules", deny_unknown_fields)]
struct Switches {
    late_exchange: bool,
    late_close: bool,
    calls_before_trick: bool,
    queen_leads_marriage: bool,
    failed_close_pays_two: bool,
    closing: bool,
    marriage_counts_at_once: bool,
}

/// The names that a reader of format 1 knows.
const PRESETS: [&str; 3] = ["snaps", "austrian", "sharp"];

#[derive(Clone, Copy)]
pub(crate) struct SavedRules(pub Rules);

#[derive(Deserialize)]
#[serde(transparent)]
struct AllSwitches(#[serde(with = "Switches")] Rules);

impl From<AllSwitches> for Rules {
    fn from(AllSwitches(rules): AllSwitches) -> Self {
        rules
    }
}

impl Serialize for SavedRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.preset_name().filter(|name| serializer.is_human_readable() && PRESETS.contains(name)) {
            Some(name) => serializer.serialize_str(name),
            None => Switches::serialize(&self.0, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for SavedRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        preset_or_switches::<AllSwitches, D>(deserializer).map(Self)
    }
}
