//! The parts of a deal that have policies of their own.

use crate::rules::Table;

/// A part of a deal. Most of what the policy loses, it loses late and by tactics, so each part gets
/// a whole network's room at no cost in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The first two tricks.
    Early,
    /// The third.
    Middle,
    /// The rest of an open talon.
    Late,
    /// After a close.
    Closed,
}

impl Stage {
    /// In the order of their policies in a file of weights.
    pub const ALL: [Self; 4] = [Self::Early, Self::Middle, Self::Late, Self::Closed];

    #[inline]
    pub(crate) fn of(table: &Table) -> Self {
        match table.face_down {
            _ if table.closing.is_some() => Self::Closed,
            6.. => Self::Early,
            5 => Self::Middle,
            _ => Self::Late,
        }
    }
}
