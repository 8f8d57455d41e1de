//! What the mover can guarantee when at most one card is face down.
//!
//! Each card that could be the face-down one makes a world. A strategy of the mover must act alike
//! in worlds that it cannot tell apart, while the opponent knows the world. So a strategy has a
//! result in each world, and the search keeps every strategy that no other beats in all of them.

use crate::position::Hidden;
use crate::{Action, ActionSet, CardSet, Position, Seat, Solver, View};

/// Five cards in the opponent's hand and one face down.
const MOST_WORLDS: usize = 6;

/// The mover's game points in each world. A world that is ruled out holds the best result, so that
/// it never decides a minimum.
type Results = [i8; MOST_WORLDS];
const BEST: Results = [3; MOST_WORLDS];
/// Values this close count as equal.
const TIE: f32 = 1e-4;

/// What each result from −3 to 3 game points is worth to the mover. It must not fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Utility(pub [f32; 7]);

impl Utility {
    pub const GAME_POINTS: Self = Self([-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0]);

    pub fn of(&self, game_points: i8) -> f32 {
        self.0[(game_points + 3) as usize]
    }
}

/// The positions that fit a view, each in a fixed slot.
#[derive(Clone, Copy)]
pub(crate) struct Worlds {
    mover: Seat,
    positions: [Option<Position>; MOST_WORLDS],
}

impl Worlds {
    /// The worlds of a view, unless more than one card is face down.
    pub fn of(view: &View) -> Option<Self> {
        let world = |talon: CardSet| Position {
            table: *view.table(),
            hidden: Hidden::new(view.seat.first_of([view.hand, view.unseen() - talon]), talon.first().as_slice()),
        };
        let mut positions = [None; MOST_WORLDS];
        match view.table().face_down {
            0 => positions[0] = Some(world(CardSet::EMPTY)),
            1 => {
                let talons = if view.not_held().is_empty() { view.unseen() - view.known() } else { view.not_held() };
                positions.iter_mut().zip(talons).for_each(|(slot, card)| *slot = Some(world(card.into())));
            }
            _ => return None,
        }
        Some(Self { mover: view.seat, positions })
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &Position)> {
        self.positions.iter().enumerate().filter_map(|(slot, position)| Some((slot, position.as_ref()?)))
    }

    /// The expected game points that the mover can guarantee after a legal action, if the worlds
    /// are equally likely.
    pub fn value(&self, action: Action, solver: &mut Solver) -> f64 {
        let total = |results: &Results| self.iter().map(|(slot, _)| f64::from(results[slot])).sum::<f64>();
        self.after(action).strategies(solver).iter().map(total).fold(f64::MIN, f64::max) / self.iter().count() as f64
    }

    /// Those of the legal actions that guarantee most. `weight` tells how likely a hand of the
    /// opponent is, and is asked only if that matters.
    pub fn best(&self, actions: ActionSet, utility: &Utility, mut weight: impl FnMut(CardSet) -> f32) -> ActionSet {
        let mut solver = Solver::new();
        let options: Vec<_> =
            actions.iter().map(|action| (action, self.after(action).strategies(&mut solver))).collect();
        let mut unbeaten = Vec::new();
        options.iter().flat_map(|(_, strategies)| strategies).for_each(|&results| keep(&mut unbeaten, results));
        let mut weights = [0.0; MOST_WORLDS];
        for (slot, position) in self.iter() {
            weights[slot] = if unbeaten.len() > 1 { weight(position.hand(self.mover.other())) } else { 1.0 };
        }
        let mean = |results: &Results| {
            weights.iter().zip(results).map(|(weight, &result)| weight * utility.of(result)).sum::<f32>()
                / weights.iter().sum::<f32>()
        };
        let most = unbeaten.iter().map(mean).fold(f32::MIN, f32::max);
        let is_best = |strategies: &[Results]| strategies.iter().any(|results| mean(results) >= most - TIE);
        options.into_iter().filter(|(_, strategies)| is_best(strategies)).map(|(action, _)| action).collect()
    }

    /// The worlds in which the action is legal, after it.
    fn after(&self, action: Action) -> Self {
        let next = |position: Position| position.legal_actions().contains(action).then(|| position.after(action));
        Self { mover: self.mover, positions: self.positions.map(|position| position.and_then(next)) }
    }

    /// The results of the mover's strategies, less those that another one matches everywhere.
    fn strategies(&self, solver: &mut Solver) -> Vec<Results> {
        let (mut open, mut undecided) = (BEST, *self);
        for (slot, position) in self.iter() {
            // With one card face down the hands tell the world, so all worlds can share the solver's table.
            open[slot] = solver.value(position, self.mover);
            // A close is won or lost, so where it is lost with open cards every strategy does alike.
            if position.table.closing.is_some() && open[slot] < 0 {
                undecided.positions[slot] = None;
            }
        }
        let mut worlds = undecided.iter();
        let (Some((_, first)), Some(_)) = (worlds.next(), worlds.next()) else {
            return vec![open];
        };
        let table = &first.table;
        // The last draw shows the face-down card, or tells it by elimination.
        if table.outcome.is_some() || table.face_down == 0 {
            return vec![open];
        }
        let lower = |a: &Results, b: &Results| std::array::from_fn(|slot| a[slot].min(b[slot]));
        let mut kept = Vec::new();
        if table.turn == self.mover {
            for action in first.legal_actions() {
                undecided
                    .after(action)
                    .strategies(solver)
                    .iter()
                    .for_each(|results| keep(&mut kept, lower(results, &open)));
                // No strategy does better than seeing all cards.
                if kept == [open] {
                    break;
                }
            }
        } else {
            kept.push(open);
            let replies =
                undecided.iter().fold(ActionSet::EMPTY, |all, (_, position)| all.union(position.legal_actions()));
            for action in replies {
                let answers = undecided.after(action).strategies(solver);
                for so_far in std::mem::take(&mut kept) {
                    for answer in &answers {
                        keep(&mut kept, lower(&so_far, answer));
                    }
                }
            }
        }
        kept
    }
}

fn keep(kept: &mut Vec<Results>, new: Results) {
    let matches = |a: &Results, b: &Results| a.iter().zip(b).all(|(a, b)| a >= b);
    if !kept.iter().any(|old| matches(old, &new)) {
        kept.retain(|old| !matches(&new, old));
        kept.push(new);
    }
}
