//! The parts of a deal that have networks of their own.

use crate::rules::Table;

/// A part of a deal. Most of what the policy loses, it loses late and by tactics, so each part gets
/// a whole network's room at no cost in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The first two tricks.
    Early,
    /// The rest of an open talon.
    Late,
    /// After a close.
    Closed,
}

impl Stage {
    /// In the order of their networks in a file of weights.
    pub const ALL: [Self; 3] = [Self::Early, Self::Late, Self::Closed];

    #[inline]
    pub(crate) fn of(table: &Table) -> Self {
        match table.closing {
            Some(_) => Self::Closed,
            None if table.face_down > 5 => Self::Early,
            None => Self::Late,
        }
    }
}
