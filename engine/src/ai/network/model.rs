//! The networks' answers, in the game's terms.
//!
//! Only integers and the basic floating-point operations are used, which every CPU rounds alike.

use super::inputs::{CRITIC_INPUTS, Inputs, POLICY_INPUTS};
use super::{Kernel, Network};
use crate::ai::{Playout, Solver, Utility};
use crate::cards::{Action, ActionSet, CardSet, Seat};
use crate::deal::PublicState;
use crate::rules::Position;
use crate::support::Dice;

/// Keeps each row of weights on its own cache lines.
#[repr(align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static POLICY: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/policy.bin"));
static CRITIC: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/critic.bin"));

/// The chance of each action; 0 for those not considered.
#[derive(Clone, Copy)]
pub(crate) struct Probabilities {
    pub actions: ActionSet,
    chances: [f32; Action::COUNT],
}

impl Probabilities {
    pub fn of(&self, action: Action) -> f32 {
        self.chances[action.index()]
    }

    pub fn likeliest(&self) -> Action {
        self.actions.iter().reduce(|a, b| if self.of(b) > self.of(a) { b } else { a }).unwrap_or(Action::CLOSE)
    }

    /// About the base-10 logarithm of the action's chance, and at least −4.
    pub fn log10(&self, action: Action) -> f32 {
        // A float's bits rise with its logarithm, and read the same on every CPU.
        (self.of(action).max(1e-4).to_bits() as f32 / (1 << 23) as f32 - 127.0) * std::f32::consts::LOG10_2
    }

    /// The action that a random number from 0 to 1 draws.
    pub fn at(&self, mut left: f32) -> Action {
        let drawn = self.actions.iter().find(|&action| {
            left -= self.of(action);
            left < 0.0
        });
        drawn.unwrap_or_else(|| self.likeliest())
    }

    /// All the actions, drawn one after another. The first of any subset is a fair draw from it.
    pub fn drawn(mut self, dice: &mut Dice) -> impl Iterator<Item = Action> {
        (0..self.actions.len()).map(move |_| {
            let action = self.at(dice.fraction() * self.actions.iter().map(|action| self.of(action)).sum::<f32>());
            self.actions = self.actions.without(action);
            action
        })
    }
}

/// The chances of losing 3, 2 or 1 game points, and of winning 1, 2 or 3.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Forecast(pub [f32; 6]);

impl Forecast {
    const RESULTS: [i8; 6] = [-3, -2, -1, 1, 2, 3];

    fn certain(game_points: i8) -> Self {
        Self(Self::RESULTS.map(|result| f32::from(result == game_points)))
    }

    /// The same as the other seat sees it, if `turned`.
    pub fn turned_if(mut self, turned: bool) -> Self {
        if turned {
            self.0.reverse();
        }
        self
    }

    pub fn worth(&self, utility: &Utility) -> f32 {
        self.0.iter().zip(Self::RESULTS).map(|(chance, result)| chance * utility.of(result)).sum()
    }
}

/// A policy and a critic, ready to run.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub policy: Network<'a>,
    pub critic: Network<'a>,
    pub kernel: Kernel,
}

impl<'a> Model<'a> {
    /// The networks that are compiled in.
    pub fn built_in() -> Model<'static> {
        Model::read(&POLICY.0, &CRITIC.0).expect("the weights fit the inputs")
    }

    pub fn read(policy: &'a [u8], critic: &'a [u8]) -> Option<Self> {
        let (policy, critic) = (Network::read(policy, POLICY_INPUTS)?, Network::read(critic, CRITIC_INPUTS)?);
        Some(Self { policy, critic, kernel: Kernel::best() })
    }

    /// How the policy would choose for the player to move. A `sharpness` above 1 favours the
    /// likelier actions further.
    pub fn probabilities(&self, public: &PublicState, hand: CardSet, sharpness: f32) -> Probabilities {
        self.probabilities_among(&Inputs::policy(public, hand), public.sensible_actions(hand), sharpness)
    }

    /// The same among these actions.
    pub fn probabilities_among(&self, inputs: &Inputs, actions: ActionSet, sharpness: f32) -> Probabilities {
        let outputs = self.kernel.forward(&self.policy, inputs.on());
        let mut chances = [0.0; Action::COUNT];
        for action in actions {
            chances[action.index()] = sharpness * outputs[inputs.suits.output(action)];
        }
        softmax(&mut chances, actions.iter().map(Action::index));
        Probabilities { actions, chances }
    }

    /// How the deal will end for `seat`: exact once it is settled, and else as the critic expects.
    pub fn forecast(&self, state: &Playout, seat: Seat) -> Forecast {
        self.forecast_marking(state, seat, None)
    }

    /// The same, with a critic that was told which seat follows another policy.
    pub fn forecast_marking(&self, state: &Playout, seat: Seat, marked: Option<Seat>) -> Forecast {
        if state.is_settled() {
            let position = Position { table: state.public.table, hidden: state.hidden };
            return Forecast::certain(Solver::new().value_for(&position, seat));
        }
        let inputs = Inputs::critic(&state.public, &state.hidden, marked == Some(state.turn()));
        let outputs = self.kernel.forward(&self.critic, inputs.on());
        let mut chances = std::array::from_fn(|result| outputs[result]);
        softmax(&mut chances, 0..6);
        Forecast(chances).turned_if(seat != state.turn())
    }
}

/// Turns the logits at these indices into chances.
fn softmax(values: &mut [f32], indices: impl Iterator<Item = usize> + Clone) {
    let top = indices.clone().map(|index| values[index]).fold(f32::MIN, f32::max);
    indices.clone().for_each(|index| values[index] = exp(values[index] - top));
    let share = 1.0 / indices.clone().map(|index| values[index]).sum::<f32>();
    indices.for_each(|index| values[index] *= share);
}

/// `e` to a power of at most 0. The system's `exp` may round differently from one machine to the next.
fn exp(power: f32) -> f32 {
    let x = power.max(-32.0) / 64.0;
    let root = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 24.0)));
    (0..6).fold(root, |value, _| value * value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_drawn_of_a_subset_is_a_fair_draw_from_it() {
        let actions = [Action::play(crate::cards::Card::at(0)), Action::EXCHANGE, Action::CLOSE];
        let mut probabilities = Probabilities { actions: actions.into_iter().collect(), chances: [0.0; Action::COUNT] };
        for (action, chance) in actions.into_iter().zip([0.96, 0.01, 0.03]) {
            probabilities.chances[action.index()] = chance;
        }
        let dice = &mut Dice::new(0);
        assert_eq!(probabilities.drawn(dice).collect::<ActionSet>(), probabilities.actions);
        let firsts = (0..4000).filter_map(|_| probabilities.drawn(dice).find(|&action| action != actions[0]));
        assert!((2900..3100).contains(&firsts.filter(|&action| action == Action::CLOSE).count()));
    }
}
