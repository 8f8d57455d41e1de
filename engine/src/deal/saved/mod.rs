//! The saved forms of deals and views. Each released layout is frozen in a file of its own, and
//! shares no struct with the live types: to change a form, add a file with the next version.

mod deal_1;
mod rules_1;
mod start_1;
mod version;
mod view_1;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(crate) use rules_1::SavedRules;
pub(crate) use version::Version;

use super::{Deal, View};

impl Serialize for Deal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        deal_1::SavedDeal::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Deal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deal_1::SavedDeal::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        view_1::SavedView::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for View {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        view_1::SavedView::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}
