//! The error for data that cannot be.

/// A deck, position, view or saved game that cannot be, with the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(String);

impl Invalid {
    pub(crate) fn new(reason: impl ToString) -> Self {
        /// Parsers quote the input in the middle of a message, and give the place at its end.
        const KEPT_AT_EACH_END: usize = 200;
        let reason = reason.to_string();
        let head = reason.char_indices().nth(KEPT_AT_EACH_END);
        Self(match head.zip(reason.char_indices().nth_back(KEPT_AT_EACH_END)) {
            Some(((head, _), (tail, _))) if head < tail => format!("{}…{}", &reason[..head], &reason[tail..]),
            _ => reason,
        })
    }
}

/// Returns [`Invalid`] with a formatted reason unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::support::Invalid::new(format_args!($($reason)+)));
        }
    };
}
pub(crate) use ensure;
