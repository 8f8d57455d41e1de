//! Why an action is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::cards::Action;

/// A rule that an action can break. Its JSON name is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "`Display` words each rule")]
pub enum Rule {
    DealOver,
    CardNotInHand,
    MustBeat,
    MustFollowSuit,
    MustTrump,
    NeedsLead,
    NeedsTrick,
    NeedsKingAndQueen,
    KingLeadsMarriage,
    NeedsTrumpJack,
    TalonClosed,
    TalonUsedUp,
    TooLateToExchange,
    TooLateToClose,
    NoClosing,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DealOver => "the deal is over",
            Self::CardNotInHand => "that card is not in your hand",
            Self::MustBeat => "with the talon closed or used up, you must follow suit with a stronger card if you can",
            Self::MustFollowSuit => "with the talon closed or used up, you must follow suit",
            Self::MustTrump => "with the talon closed or used up, you must trump when you cannot follow suit",
            Self::NeedsLead => "only the player on lead may exchange, close or marry, and you are answering",
            Self::NeedsTrick => "under these rules you may not exchange or marry before your first trick",
            Self::NeedsKingAndQueen => "a marriage needs both the king and the queen of the suit in your hand",
            Self::KingLeadsMarriage => "under these rules the king must be led from a marriage",
            Self::NeedsTrumpJack => "the exchange needs the jack of trumps in your hand",
            Self::TalonClosed => "the talon is already closed",
            Self::TalonUsedUp => "the talon is used up",
            Self::TooLateToExchange => "under these rules you may not exchange when only one face-down card is left",
            Self::TooLateToClose => "under these rules you may not close when only one face-down card is left",
            Self::NoClosing => "these rules have no closing",
        })
    }
}

/// A well-formed action that is not legal here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{action} is not legal: {rule}")]
pub struct IllegalAction {
    /// What was tried.
    pub action: Action,
    /// The rule that it breaks.
    pub rule: Rule,
}

impl IllegalAction {
    /// The stable name of this kind of error, in HTTP and Python too.
    pub const fn code(&self) -> &'static str {
        "illegal_action"
    }
}
