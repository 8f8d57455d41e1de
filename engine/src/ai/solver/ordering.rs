//! The order in which the solver tries actions. It changes how long a search takes, never its result.
//! The numbers were fitted to the node count, by coordinate descent on fresh deals.

use std::array;

use crate::cards::{Action, ActionKind, ActionSet, Card, CardSet, Rank};
use crate::rules::{Position, WINNING_POINTS};

/// Five cards, two marriages with two leads each, the exchange and the close.
const MOST_ACTIONS: usize = 11;
const DECISIVE: i32 = 5000;

/// The actions, most promising first.
#[inline]
pub(super) fn ordered(position: &Position, actions: ActionSet) -> impl Iterator<Item = Action> + use<> {
    let draws = Draws::of(position);
    sorted(actions, |action| score_of(position, action, &draws))
        .into_iter()
        .map_while(|key| Action::from_index(key as usize & 31))
}

/// Scores over action indices, highest first. The unused places hold no action's index.
#[inline(always)]
fn sorted(actions: ActionSet, score: impl Fn(Action) -> i32) -> [i32; MOST_ACTIONS] {
    let mut keys = [-1; MOST_ACTIONS];
    for (mut slot, action) in actions.iter().enumerate() {
        let key = score(action) << 5 | action.index() as i32;
        while slot > 0 && keys[slot - 1] < key {
            keys[slot] = keys[slot - 1];
            slot -= 1;
        }
        keys[slot] = key;
    }
    keys
}

/// The cards that the winner and the loser of this trick will draw.
struct Draws {
    winner: Option<Card>,
    loser: Option<Card>,
    /// How much better the winner's card is.
    advantage: i32,
}

impl Draws {
    fn of(position: &Position) -> Self {
        let mut talon = position.talon().chain(position.table.face_up);
        let [winner, loser] = array::from_fn(|_| talon.next());
        let to_both = |card: Option<Card>| -> i32 {
            card.map_or(0, |card| position.hidden.hands.iter().map(|&hand| worth(position, hand, card)).sum())
        };
        Self { winner, loser, advantage: (to_both(winner) - to_both(loser)) * 3 / 4 }
    }
}

/// What it is worth to keep a card with this hand.
fn worth(position: &Position, hand: CardSet, card: Card) -> i32 {
    let table = &position.table;
    let (points, pair) = (i32::from(card.points()), CardSet::marriage(card.suit()));
    let marriage = if pair.contains(card) && (hand | card).includes(pair) { 80 } else { 0 };
    let exchange = if card.rank() == Rank::Jack && table.face_down > 1 { 10 } else { 0 };
    marriage + if card.suit() == table.trump { 90 + 9 * points + exchange } else { 6 * points }
}

fn score_of(position: &Position, action: Action, draws: &Draws) -> i32 {
    let table = &position.table;
    let card = match action.kind() {
        ActionKind::Exchange => return 2000,
        // A close is refuted or proved in a few nodes.
        ActionKind::Close => return 1000,
        ActionKind::Marry(card) => {
            return if card.suit() == table.trump { 400 } else { 300 } - i32::from(card.points());
        }
        ActionKind::Play(card) => card,
    };
    let [own, theirs] = table.turn.first_of(position.hidden.hands);
    let [own_need, their_need] = table
        .turn
        .first_of([0, 1])
        .map(|seat| i32::from(WINNING_POINTS) - i32::from(table.points[seat] + table.pending[seat]));
    let marries = |hand: CardSet| i32::from(!hand.married_queens().is_empty());
    let win = |with: u8| match i32::from(card.points() + with) {
        trick if trick >= own_need => DECISIVE,
        trick => {
            let marriages = 200 * marries((own - card) | draws.winner) + 10 * marries(theirs | draws.winner);
            10 + 8 * trick + draws.advantage + marriages - worth(position, own | draws.winner, card)
        }
    };
    let lose = |with: u8| match i32::from(card.points() + with) {
        trick if trick >= their_need => -DECISIVE,
        trick => 40 * marries((own - card) | draws.loser) - 8 * trick - worth(position, own | draws.loser, card),
    };
    match table.led {
        Some(led) if table.beating(led).contains(card) => win(led.points()),
        Some(led) => lose(led.points()),
        None => {
            let taken = |taker: Card| lose(taker.points()) + worth(position, theirs, taker);
            (table.beating(card) & theirs).iter().map(taken).fold(win(Rank::Jack.points()), i32::min)
        }
    }
}
