//! Why a deal cannot be, for a program that says so in its own words.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

/// What is wrong with a text, a play or a position, as data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Cause {
    /// A stable name, such as `card_twice`. More may be added.
    pub code: &'static str,
    /// What it is about, such as a `card`, and the `line` of a text or the `step` of a play, counted from 1.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, String>))]
    pub facts: BTreeMap<&'static str, String>,
}

impl Cause {
    /// A value under this key, such as `position.hand`, is not accepted.
    pub fn bad_value(key: &str) -> Self {
        cause!(bad_value, key = super::shortened(key))
    }

    pub(crate) fn new(code: &'static str) -> Self {
        Self { code, facts: BTreeMap::new() }
    }

    /// A fact is written as JSON has it, without quotes.
    pub(crate) fn with(mut self, name: &'static str, fact: impl Serialize) -> Self {
        let fact = match serde_json::to_value(fact).unwrap_or_default() {
            Value::String(text) => text,
            other => other.to_string(),
        };
        self.facts.insert(name, fact);
        self
    }
}

/// A code and its facts: `cause!(card_count, count = cards.len(), wanted)`.
macro_rules! cause {
    (@fact $name:ident) => { &$name };
    (@fact $name:ident $fact:expr) => { &$fact };
    ($code:ident $(, $name:ident $(= $fact:expr)?)*) => {
        $crate::support::Cause::new(stringify!($code))
            $(.with(stringify!($name), $crate::support::cause!(@fact $name $($fact)?)))*
    };
}
pub(crate) use cause;
