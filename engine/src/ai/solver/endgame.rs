//! What the mover can guarantee when at most one card is face down.
//!
//! Each card that could be the face-down one makes a world. A strategy of the mover must act alike
//! in worlds that it cannot tell apart, while the opponent knows the world. So a strategy has a
//! result in each world, and the search keeps every strategy that no other beats in all of them.

use crate::ai::{Solver, Utility};
use crate::cards::{Action, ActionSet, CardSet, Seat};
use crate::deal::View;
use crate::rules::{HiddenCards, Position};

/// Five cards in the opponent's hand and one face down.
const MOST_WORLDS: usize = 6;

/// The mover's game points in each world. A world that is ruled out holds the best result, so that
/// it never decides a minimum.
type Results = [i8; MOST_WORLDS];
const BEST: Results = [3; MOST_WORLDS];
/// Values this close count as equal.
const TIE: f32 = 1e-4;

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
            hidden: HiddenCards::new(view.seat.first_of([view.hand, view.unseen() - talon]), talon.first().as_slice()),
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

    /// The opponent's hand in each world.
    pub fn hands(&self) -> impl Iterator<Item = CardSet> {
        self.iter().map(|(_, position)| position.hand(self.mover.other()))
    }

    /// For each unbeaten way to go on after a legal action, what it guarantees against each of the [`hands`](Self::hands).
    pub fn guarantees(&self, action: Action, solver: &mut Solver) -> Vec<Vec<i8>> {
        let by_world = |results: &Results| self.iter().map(|(slot, _)| results[slot]).collect();
        self.after(action).strategies(solver).iter().map(by_world).collect()
    }

    /// Those of the legal actions that guarantee most. `weight` tells how likely a hand of the
    /// opponent is, and is asked only if that matters.
    pub fn best(&self, actions: ActionSet, utility: &Utility, weight: impl FnMut(CardSet) -> f32) -> ActionSet {
        let mut solver = Solver::new();
        let options = actions.iter().map(|action| (action, self.after(action).strategies(&mut solver)));
        self.best_options(options.collect(), utility, weight).collect()
    }

    /// The first of these actions that is among the [`best`](Self::best). Most often that is the
    /// very first, and the others need no search.
    pub fn first_best(
        &self,
        actions: impl Iterator<Item = Action>,
        utility: &Utility,
        weight: impl FnMut(CardSet) -> f32,
    ) -> Option<Action> {
        let mut solver = Solver::new();
        let (open, mut options) = (self.with_open_cards(&mut solver), Vec::<(_, Vec<_>)>::new());
        for action in actions {
            let after = self.after(action);
            let mut earlier = options.iter().flat_map(|(_, strategies)| strategies);
            if earlier.any(|results| !after.may_improve_on(results, &open, &mut solver)) {
                continue;
            }
            let strategies = after.strategies(&mut solver);
            if strategies == [open] {
                return Some(action);
            }
            options.push((action, strategies));
        }
        self.best_options(options, utility, weight).next()
    }

    fn best_options(
        &self,
        options: Vec<(Action, Vec<Results>)>,
        utility: &Utility,
        mut weight: impl FnMut(CardSet) -> f32,
    ) -> impl Iterator<Item = Action> {
        let mut unbeaten = Vec::new();
        options.iter().flat_map(|(_, strategies)| strategies).for_each(|&results| keep(&mut unbeaten, results));
        let mut weights = [0.0; MOST_WORLDS];
        for (slot, position) in self.iter() {
            weights[slot] = if unbeaten.len() > 1 { weight(position.hand(self.mover.other())) } else { 1.0 };
        }
        let mean = move |results: &Results| {
            weights.iter().zip(results).map(|(weight, &result)| weight * utility.of(result)).sum::<f32>()
                / weights.iter().sum::<f32>()
        };
        let most = unbeaten.iter().map(mean).fold(f32::MIN, f32::max);
        let is_best = move |strategies: &[Results]| strategies.iter().any(|results| mean(results) >= most - TIE);
        options.into_iter().filter(move |(_, strategies)| is_best(strategies)).map(|(action, _)| action)
    }

    /// The worlds in which the action is legal, after it.
    fn after(&self, action: Action) -> Self {
        let next = |position: Position| position.legal_actions().contains(action).then(|| position.after(action));
        Self { mover: self.mover, positions: self.positions.map(|position| position.and_then(next)) }
    }

    /// The results if the mover saw all cards. No strategy does better.
    fn with_open_cards(&self, solver: &mut Solver) -> Results {
        self.positions.map(|position| position.map_or(BEST[0], |position| solver.value_for(&position, self.mover)))
    }

    /// Whether the mover, seeing all cards, would beat these results in some world. Nothing beats `most`.
    fn may_improve_on(&self, results: &Results, most: &Results, solver: &mut Solver) -> bool {
        let mut improvable = self.iter().filter(|&(slot, _)| results[slot] < most[slot]);
        improvable.any(|(slot, position)| solver.exceeds(position, self.mover, results[slot]))
    }

    /// Drops the worlds that all of these results lose. A close is won or lost, so nothing more can
    /// change there.
    fn forget_lost(&mut self, strategies: &[Results]) {
        for (slot, position) in self.positions.iter_mut().enumerate() {
            position.take_if(|_| strategies.iter().all(|results| results[slot] < 0));
        }
    }

    /// The results of the mover's strategies, less those that another one matches everywhere.
    fn strategies(&self, solver: &mut Solver) -> Vec<Results> {
        let (open, mut undecided) = (self.with_open_cards(solver), *self);
        let closed = self.iter().any(|(_, position)| position.table.closing.is_some());
        if closed {
            undecided.forget_lost(&[open]);
        }
        let Some((_, &first)) = undecided.iter().nth(1) else {
            return vec![open];
        };
        let table = &first.table;
        // The last draw shows the face-down card, or tells it by elimination. A mover who has led
        // to the last open trick decides nothing more before it.
        let awaits_draw = table.talon_is_open() && table.led.is_some() && table.turn != self.mover;
        if table.outcome.is_some() || table.face_down == 0 || awaits_draw {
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
                if closed {
                    undecided.forget_lost(&kept);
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
