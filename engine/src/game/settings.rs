//! What is chosen when a match starts.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::ai::Level;
use crate::matches::{Contestant, Target};
use crate::rules::Rules;

pub(super) const YOU: Contestant = Contestant::A;
pub(super) const COMPUTER: Contestant = Contestant::B;

/// A side of a match against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The player.
    You,
    /// The computer.
    Computer,
}

impl Side {
    pub(super) fn of(contestant: Contestant) -> Self {
        if contestant == YOU { Self::You } else { Self::Computer }
    }

    pub(super) fn contestant(self) -> Contestant {
        if self == Self::You { YOU } else { COMPUTER }
    }

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::You => Self::Computer,
            Self::Computer => Self::You,
        }
    }
}

/// A number for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct BySide {
    /// The player's.
    pub you: i16,
    /// The computer's.
    pub computer: i16,
}

impl BySide {
    /// From a pair by contestant.
    pub(super) fn of<T: Copy + Into<i16>>(pair: [T; 2]) -> Self {
        Self { you: pair[YOU].into(), computer: pair[COMPUTER].into() }
    }
}

impl Index<Side> for BySide {
    type Output = i16;

    fn index(&self, side: Side) -> &i16 {
        if side == Side::You { &self.you } else { &self.computer }
    }
}

impl IndexMut<Side> for BySide {
    fn index_mut(&mut self, side: Side) -> &mut i16 {
        if side == Side::You { &mut self.you } else { &mut self.computer }
    }
}

/// Who leads in the first deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum First {
    /// The player.
    You,
    /// The computer.
    Computer,
    /// Either, by lot.
    #[default]
    Random,
}

/// The options of a match. Each may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How well the computer plays.
    pub level: Level,
    /// The score from which both count down.
    pub target: Target,
    /// The rules.
    pub rules: Rules,
    /// Who leads in the first deal.
    pub first: First,
    /// Fixes the cards and the computer's choices. Whoever knows it knows the cards, so such a game
    /// is marked as `seeded`.
    #[cfg_attr(feature = "openapi", schema(format = "uint64", maximum = 18446744073709551615u64))]
    pub seed: Option<u64>,
}
