//! Reading what a person or a language model replies to a view.

use super::View;
use crate::cards::{ACTION_FORM, Action, ActionSet, Phrase};
use crate::support::{ParseError, joined};

impl View {
    /// Reads an action, also from words that need the cards to make them one: `marry hearts`, `20` or `40`.
    /// The error lists the legal actions. An action that is read may still be illegal.
    pub fn read_action(&self, text: &str) -> Result<Action, ParseError> {
        let legal = self.legal_actions();
        let listed = |accepted: &str| match legal.len() {
            0 => accepted.to_owned(),
            _ => format!("{accepted}. The legal actions are {}", joined(legal, ", ")),
        };
        let (leads, points) = match Phrase::read(text) {
            Some(Phrase::Action(action)) => return Ok(action),
            Some(Phrase::Marriage { leads, points }) => (leads, points),
            None => return Err(ParseError::new(text, "an action", listed(ACTION_FORM))),
        };
        let fitting =
            leads.iter().filter(|card| points.is_none_or(|points| points == self.table().marriage_points(card.suit())));
        let meant: ActionSet = fitting.filter_map(Action::marry).filter(|&action| legal.contains(action)).collect();
        match (meant.iter().next(), meant.len()) {
            (Some(action), 1) => Ok(action),
            (Some(_), _) => Err(ParseError::new(
                text,
                "one action",
                listed(&format!("{}, to say which card you lead", joined(meant, " or "))),
            )),
            (None, _) => Err(ParseError::new(text, "a marriage that you can call now", listed("another action"))),
        }
    }
}
