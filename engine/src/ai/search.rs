//! Plays each action on with the policy, in deals sampled from the belief, and asks the critic.

use super::belief::{Belief, OpponentModel};
use super::{Playout, Utility};
use crate::ai::network::{Model, Probabilities};
use crate::cards::{Action, ActionSet};
use crate::deal::View;
use crate::support::{Dice, Tally};

/// The decisions played after the action before the critic is asked. A closed deal is played out.
const DEPTH: usize = 4;
/// The deals sampled between two looks at which actions are still in the race.
const ROUND: usize = 48;
/// The playouts that one choice may use.
const PLAYOUTS: usize = 4_000;
/// An action leaves the race when it trails by this many standard errors.
const ERRORS_TO_DROP: f64 = 2.5;
/// The game points that an action must gain to make up for being ten times less likely under the
/// policy. It keeps noise from overruling the policy.
const TRUST_IN_POLICY: f32 = 0.012;

/// What each action led to in one sampled deal, by the action's index.
pub(crate) type Sample = [f32; Action::COUNT];

pub(crate) struct Search<'a> {
    view: &'a View,
    model: &'a Model<'a>,
    belief: Belief,
    utility: Utility,
    /// How sharply the opponent plays on. Doubt about them is no reason to count on their mistakes.
    sharpness: f32,
}

impl<'a> Search<'a> {
    pub fn new(view: &'a View, model: &'a Model<'a>, utility: Utility, opponent_model: OpponentModel) -> Self {
        Self {
            view,
            model,
            belief: Belief::new(view, model, opponent_model),
            utility,
            sharpness: opponent_model.sharpness.max(1.0),
        }
    }

    /// Plays each action on in one new deal. They share its cards and the opponent's luck, so that
    /// their differences are far less noisy than their values.
    pub fn sample(&self, actions: ActionSet, dice: &mut Dice) -> Sample {
        let start = Playout { public: *self.view.public(), hidden: self.belief.sample(self.view, dice) };
        let luck = std::array::from_fn(|_| dice.fraction());
        let mut sample = [0.0; Action::COUNT];
        for action in actions {
            sample[action.index()] = self.play_on(start.after(action), &luck);
        }
        sample
    }

    fn play_on(&self, mut state: Playout, luck: &[f32; DEPTH]) -> f32 {
        for depth in 0.. {
            if state.is_settled() || (depth >= DEPTH && state.public.table.closing.is_none()) {
                break;
            }
            let probabilities = self.model.probabilities(&state.public, state.hand(), self.sharpness);
            let own = state.turn() == self.view.seat;
            state = state.after(if own { probabilities.likeliest() } else { probabilities.at(luck[depth % DEPTH]) });
        }
        self.model.forecast(&state, self.view.seat).worth(&self.utility)
    }

    /// Races the actions of `prior`, spending the playouts on those that may still be the best.
    pub fn best(&self, prior: &Probabilities, dice: &mut Dice) -> Action {
        let bonus = |action| f64::from(TRUST_IN_POLICY * prior.log10(action));
        let (mut racing, mut leader) = (prior.actions, prior.likeliest());
        let (mut samples, mut playouts) = (Vec::new(), 0);
        while racing.len() > 1 && playouts < PLAYOUTS {
            samples.extend((0..ROUND).map(|_| self.sample(racing, dice)));
            playouts += ROUND * racing.len();
            let score = |action| bonus(action) + tally(&samples, action).mean();
            leader = racing.iter().max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(leader);
            let may_be_best = |&action: &Action| {
                let gap = difference(&samples, leader, action);
                action == leader || gap.mean() + bonus(leader) - bonus(action) < ERRORS_TO_DROP * gap.error()
            };
            racing = racing.iter().filter(may_be_best).collect();
        }
        leader
    }
}

pub(crate) fn tally(samples: &[Sample], action: Action) -> Tally {
    samples.iter().map(|sample| f64::from(sample[action.index()])).collect()
}

pub(crate) fn difference(samples: &[Sample], a: Action, b: Action) -> Tally {
    samples.iter().map(|sample| f64::from(sample[a.index()] - sample[b.index()])).collect()
}
