//! What is chosen when a match starts.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{Invalid, Level, Rules};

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

/// The score from which a match counts down: 7 or 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub enum Target {
    /// The usual match.
    #[default]
    Seven,
    /// The longer match.
    Nine,
}

impl Target {
    /// 7 or 9.
    pub const fn points(self) -> u8 {
        match self {
            Self::Seven => 7,
            Self::Nine => 9,
        }
    }
}

impl From<Target> for i64 {
    fn from(target: Target) -> Self {
        target.points().into()
    }
}

impl TryFrom<i64> for Target {
    type Error = Invalid;

    fn try_from(points: i64) -> Result<Self, Invalid> {
        match points {
            7 => Ok(Self::Seven),
            9 => Ok(Self::Nine),
            _ => Err(Invalid::new(format!("target must be 7 or 9, not {points}"))),
        }
    }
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
