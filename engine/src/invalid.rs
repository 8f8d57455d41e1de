//! The error for data that cannot be.

use crate::CardTwice;

/// A deck, position, view or saved game that cannot be, with the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    pub(crate) fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }
}

impl From<CardTwice> for Invalid {
    fn from(twice: CardTwice) -> Self {
        Self::new(twice)
    }
}

/// Returns [`Invalid`] with a formatted reason unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Invalid::new(format_args!($($reason)+)));
        }
    };
}
pub(crate) use ensure;
