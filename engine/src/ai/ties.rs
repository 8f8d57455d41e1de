//! The choice among actions that are worth the same.

use crate::cards::{Action, ActionKind, ActionSet, Seat};
use crate::rules::Table;

/// Whether a legal action wins the deal there and then. No action is better: waiting can only let the
/// opponent score.
pub(crate) fn wins_at_once(table: &Table, action: Action) -> bool {
    winner_after(table, action) == Some(table.turn)
}

fn winner_after(table: &Table, action: Action) -> Option<Seat> {
    let mut after = *table;
    after.apply(action);
    after.outcome.map(|outcome| outcome.winner)
}

/// Sorts a win first, then the calls, then the cards from the cheapest, and the close last.
pub(crate) fn order(table: &Table, action: Action) -> impl Ord + use<> {
    let kind = match action.kind() {
        ActionKind::Exchange | ActionKind::Marry(_) => 0,
        ActionKind::Play(_) => 1,
        ActionKind::Close => 2,
    };
    let cost = action.card().map(|card| (card.points(), card.suit() == table.trump));
    (!wins_at_once(table, action), kind, cost)
}

pub(crate) fn first(table: &Table, equals: impl IntoIterator<Item = Action>) -> Option<Action> {
    equals.into_iter().min_by_key(|&action| order(table, action))
}

/// The action that needs no thought: the only one, a win, or the cheapest card when every answer loses the deal.
pub(crate) fn obvious(table: &Table, legal: ActionSet) -> Option<Action> {
    let ends = |action| winner_after(table, action).is_some();
    let settled = legal.len() == 1 || legal.iter().any(|action| wins_at_once(table, action)) || legal.iter().all(ends);
    if settled { first(table, legal) } else { None }
}
