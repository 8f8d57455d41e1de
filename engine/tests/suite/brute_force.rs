//! Searches that are too plain to be wrong, to hold the solvers against.

use std::collections::{BTreeSet, HashMap};

use schnapps_engine::*;

pub fn after_action(mut position: Position, action: Action) -> Position {
    position.play(action).unwrap();
    position
}

/// Minimax for seat 0, with no pruning. It remembers only whole positions.
pub fn minimax(position: Position, seen: &mut HashMap<Position, i8>) -> i8 {
    if let Some(outcome) = position.table().outcome() {
        return outcome.value_for(Seat::First);
    }
    if let Some(&value) = seen.get(&position) {
        return value;
    }
    let values = position.legal_actions().iter().map(|action| minimax(after_action(position, action), seen));
    let value = if position.table().turn() == Seat::First { values.max() } else { values.min() }.unwrap();
    seen.insert(position, value);
    value
}

/// The open-card value of a position for seat 0.
type OpenCards<'a> = &'a mut dyn FnMut(Position) -> i8;

/// The results, by world, of every strategy of `mover` that acts alike on alike views.
fn all_strategies(worlds: &[(usize, Deal)], mover: Seat, open_cards: OpenCards) -> BTreeSet<[i8; 6]> {
    let played = |action| -> Vec<_> {
        let next = |&(slot, mut deal): &(usize, Deal)| deal.play(action).ok().map(|_| (slot, deal));
        worlds.iter().filter_map(next).collect()
    };
    let mut combined = |parts: Vec<Vec<(usize, Deal)>>| {
        parts.iter().fold(BTreeSet::from([[3; 6]]), |so_far, part| {
            let more = all_strategies(part, mover, open_cards);
            so_far.iter().flat_map(|a| more.iter().map(|b| std::array::from_fn(|slot| a[slot].min(b[slot])))).collect()
        })
    };
    let (_, first) = worlds[0];
    let (alike, others): (Vec<_>, Vec<_>) = worlds.iter().partition(|(_, deal)| deal.view(mover) == first.view(mover));
    if !others.is_empty() {
        combined(vec![alike, others])
    } else if worlds.len() == 1 || first.table().outcome().is_some() {
        let value = open_cards(first.position()) * if mover == Seat::First { 1 } else { -1 };
        let mut results = [3; 6];
        worlds.iter().for_each(|&(slot, _)| results[slot] = value);
        BTreeSet::from([results])
    } else if first.table().turn() == mover {
        first.legal_actions().iter().flat_map(|action| all_strategies(&played(action), mover, open_cards)).collect()
    } else {
        combined(ActionSet::ALL.iter().map(played).filter(|part| !part.is_empty()).collect())
    }
}

/// What an action is worth over the deals that fit a view with at most one face-down card.
pub struct Worth {
    pub guaranteed: f64,
    pub with_open_cards: f64,
}

pub fn worth(view: &View, action: Action, open_cards: OpenCards) -> Worth {
    let (mut worlds, dice) = (Vec::<(usize, Deal)>::new(), &mut Dice::new(0));
    for mut sample in (0..200).map(|_| Deal::sample(view, dice)) {
        sample.play(action).unwrap();
        if worlds.iter().all(|(_, world)| *world != sample) {
            worlds.push((worlds.len(), sample));
        }
    }
    let mean =
        |results: &[i8]| results[..worlds.len()].iter().copied().map(f64::from).sum::<f64>() / worlds.len() as f64;
    let strategies = all_strategies(&worlds, view.seat(), open_cards);
    let open = |world: &(usize, Deal)| all_strategies(&[*world], view.seat(), open_cards).first().unwrap()[world.0];
    Worth {
        guaranteed: strategies.iter().map(|results| mean(results)).fold(f64::MIN, f64::max),
        with_open_cards: mean(&worlds.iter().map(open).collect::<Vec<_>>()),
    }
}
