//! The line protocol of a program: it reads one line of JSON for each decision, and writes one line, the action.

use super::PlayerError;
use crate::cards::Action;
use crate::deal::View;

/// The longest answer, with its line's end.
pub const MAX_ANSWER_BYTES: usize = 1024;

/// The line that asks for an action: the [view as plain data](View::seen), and a line feed.
pub fn question(view: &View) -> String {
    serde_json::to_string(&view.seen()).expect("a view is plain data") + "\n"
}

/// The legal action in a program's line: its notation or its index, bare or as JSON.
pub fn read_answer(view: &View, line: &[u8]) -> Result<Action, PlayerError> {
    if line.len() > MAX_ANSWER_BYTES {
        return Err(format!("an answer is one line of at most {MAX_ANSWER_BYTES} bytes").into());
    }
    let line = String::from_utf8_lossy(line);
    let words = line.trim_start_matches('\u{feff}').trim().trim_matches('"');
    // An index goes before the words for a marriage, so 20 is an index and 40 a call.
    let indexed = words.parse().ok().and_then(Action::from_index);
    let action = indexed.map_or_else(|| view.read_action(words), Ok);
    let action = action.map_err(|error| format!("{error}. Other output belongs on standard error"))?;
    view.table().check(view.hand(), action)?;
    Ok(action)
}
