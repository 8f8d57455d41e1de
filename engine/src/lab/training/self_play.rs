//! Plays deals with the policy, and values every legal action of every decision with the critic.
//!
//! Valuing all actions, and not just the one taken, leaves the unseen cards as almost the only
//! noise in the policy's gradient.

use super::{CRITIC_INPUTS, POLICY_INPUTS, Weights};
use crate::ai::network::{Forecast, Inputs};
use crate::ai::{Playout, Utility};
use crate::cards::{Action, CardSet, Deck, Seat};
use crate::deal::PublicState;
use crate::rules::{Position, Rules};
use crate::support::Dice;

/// The share of decisions made at random, so that the critic knows bad positions too.
const EXPLORATION: f32 = 0.03;
/// How much of each later surprise flows back into a target.
const TRACE_DECAY: f32 = 0.7;
/// How far the value of the action taken is corrected by what then happened.
const CORRECTION: f32 = 0.4;
/// The chance, at each decision, of dropping the order of play, as a copied position has none.
const HISTORY_LOSS: f32 = 0.01;

/// The inputs that are on in each sample, end to end.
#[derive(Default)]
pub struct SparseRows {
    /// The inputs.
    pub indices: Vec<i32>,
    /// Where each sample starts in `indices`.
    pub offsets: Vec<i32>,
}

impl SparseRows {
    fn push(&mut self, inputs: &Inputs) {
        self.offsets.push(self.indices.len() as i32);
        self.indices.extend(inputs.on().iter().copied().map(i32::from));
    }

    /// The samples in which each input is on, which gives the first layer its gradient.
    fn transposed(&self, width: usize) -> Self {
        let mut ends = vec![0; width + 1];
        self.indices.iter().for_each(|&input| ends[input as usize + 1] += 1);
        (0..width).for_each(|input| ends[input + 1] += ends[input]);
        let offsets = ends[..width].to_vec();
        let mut indices = vec![0; self.indices.len()];
        for (sample, &start) in self.offsets.iter().enumerate() {
            let end = self.offsets.get(sample + 1).map_or(self.indices.len(), |&end| end as usize);
            for &input in &self.indices[start as usize..end] {
                indices[ends[input as usize] as usize] = sample as i32;
                ends[input as usize] += 1;
            }
        }
        Self { indices, offsets }
    }
}

/// The decisions of many deals.
#[derive(Default)]
pub struct Samples {
    /// The policy's inputs by sample, and its samples by input.
    pub policy: [SparseRows; 2],
    /// For each of the policy's samples, the game points of each of its 30 outputs; NaN if not legal.
    pub action_values: Vec<f32>,
    /// The critic's inputs by sample, and its samples by input.
    pub critic: [SparseRows; 2],
    /// For each of the critic's samples, the targets for its six results.
    pub forecasts: Vec<f32>,
}

/// Who plays.
pub struct SelfPlay<'a> {
    /// The networks being trained.
    pub learner: Weights<'a>,
    /// A fixed policy for one seat, which always takes its likeliest action; else the learner has both.
    pub opponent: Option<Weights<'a>>,
}

/// What the backward pass over a deal needs of a decision. Forecasts are for seat 0.
struct Transition {
    seat: Seat,
    /// The mean over the policy's actions.
    expected: Forecast,
    /// After the action that was taken.
    taken: Forecast,
    /// The policy's chance of that action, and the chance with exploration.
    chances: (f32, f32),
    /// Where its value stands in the batch.
    slot: Option<usize>,
}

impl SelfPlay<'_> {
    /// Plays this many deals.
    pub fn batch(&self, deals: usize, seed: u64) -> Samples {
        let (mut batch, mut dice) = (Samples::default(), Dice::new(seed));
        (0..deals).for_each(|_| self.play_deal(&mut batch, &mut dice));
        batch.policy[1] = batch.policy[0].transposed(POLICY_INPUTS);
        batch.critic[1] = batch.critic[0].transposed(CRITIC_INPUTS);
        batch
    }

    fn play_deal(&self, batch: &mut Samples, dice: &mut Dice) {
        let rules = if self.opponent.is_some() { Rules::SNAPS } else { mixed_rules(dice) };
        let Position { table, hidden } = Position::from_deck(&Deck::shuffled(dice), rules);
        let mut state = Playout { public: PublicState::new(table), hidden };
        let learner_seat = self.opponent.map(|_| Seat::BOTH[dice.below(2)]);
        let mut decisions = Vec::new();
        while !state.is_settled() {
            if self.opponent.is_none() && dice.fraction() < HISTORY_LOSS {
                let none = [CardSet::EMPTY; 2];
                state.public =
                    PublicState { leads: none, answers: none, taken: none, last_trick: None, ..state.public };
            }
            let (decision, action) = self.decide(&state, learner_seat, batch, dice);
            decisions.push(decision);
            state = state.after(action);
        }
        let mut targets = Vec::new();
        let mut later: Option<Forecast> = None;
        for Transition { seat, expected, taken, chances: (policy, explored), slot } in decisions.into_iter().rev() {
            let surprise = Forecast(std::array::from_fn(|i| later.map_or(0.0, |later| later.0[i] - taken.0[i])));
            let trace = TRACE_DECAY * (policy / explored).min(1.0);
            let target = Forecast(std::array::from_fn(|i| expected.0[i] + trace * surprise.0[i]));
            if let Some(slot) = slot {
                let gain = surprise.turned_if(seat == Seat::Second).worth(&Utility::GAME_POINTS);
                batch.action_values[slot] += CORRECTION * gain / explored.max(0.1);
            }
            targets.push(target.turned_if(seat == Seat::Second).0);
            later = Some(target);
        }
        batch.forecasts.extend(targets.into_iter().rev().flatten());
    }

    fn decide(
        &self,
        state: &Playout,
        learner_seat: Option<Seat>,
        batch: &mut Samples,
        dice: &mut Dice,
    ) -> (Transition, Action) {
        let (seat, model) = (state.turn(), &self.learner.0);
        let forecast = |action| model.forecast_marking(&state.after(action), Seat::First, learner_seat);
        batch.critic[0].push(&Inputs::critic(&state.public, &state.hidden, learner_seat == Some(seat)));
        if let Some(opponent) = self.opponent.filter(|_| learner_seat != Some(seat)) {
            let action = opponent.0.probabilities(&state.public, state.hand(), 1.0).likeliest();
            let taken = forecast(action);
            return (Transition { seat, expected: taken, taken, chances: (1.0, 1.0), slot: None }, action);
        }
        let inputs = Inputs::policy(&state.public, state.hand());
        let probabilities = model.probabilities_among(&inputs, state.public.sensible_actions(state.hand()), 1.0);
        let wild = if dice.fraction() < EXPLORATION { dice.pick(probabilities.actions.iter()) } else { None };
        let chosen = wild.unwrap_or_else(|| probabilities.at(dice.fraction()));
        let row = batch.action_values.len();
        batch.policy[0].push(&inputs);
        batch.action_values.extend([f32::NAN; Action::COUNT]);
        let (mut expected, mut taken) = (Forecast::default(), Forecast::default());
        for action in probabilities.actions {
            let after = forecast(action);
            let value = after.turned_if(seat == Seat::Second).worth(&Utility::GAME_POINTS);
            batch.action_values[row + inputs.suits.output(action)] = value;
            expected.0.iter_mut().zip(after.0).for_each(|(sum, chance)| *sum += probabilities.of(action) * chance);
            if action == chosen {
                taken = after;
            }
        }
        let explored =
            (1.0 - EXPLORATION) * probabilities.of(chosen) + EXPLORATION / probabilities.actions.len() as f32;
        let slot = Some(row + inputs.suits.output(chosen));
        (Transition { seat, expected, taken, chances: (probabilities.of(chosen), explored), slot }, chosen)
    }
}

/// Mostly the default rules, often the other presets, and now and then any switches at all.
fn mixed_rules(dice: &mut Dice) -> Rules {
    match dice.below(20) {
        0..13 => Rules::SNAPS,
        13..16 => Rules::AUSTRIAN,
        16..18 => Rules::SHARP,
        _ => {
            let mut switch = || dice.below(2) == 1;
            Rules {
                late_exchange: switch(),
                late_close: switch(),
                calls_before_trick: switch(),
                queen_leads_marriage: switch(),
                failed_close_pays_two: switch(),
                closing: switch(),
                marriage_counts_at_once: switch(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::ai::network::Model;

    fn pairs(rows: &SparseRows) -> impl Iterator<Item = (i32, i32)> {
        let row_of = |place| rows.offsets.partition_point(|&start| start <= place) as i32 - 1;
        (0..).zip(&rows.indices).map(move |(place, &index)| (row_of(place), index))
    }

    #[test]
    fn a_batch_has_a_target_for_each_sample_and_its_inputs_both_ways_round() {
        let learner = Weights(Model::built_in());
        for opponent in [None, Some(learner)] {
            let batch = SelfPlay { learner, opponent }.batch(50, 0);
            for [by_sample, by_input] in [&batch.policy, &batch.critic] {
                let turned = pairs(by_input).map(|(input, sample)| (sample, input));
                assert_eq!(pairs(by_sample).collect::<BTreeSet<_>>(), turned.collect());
            }
            let (decisions, states) = (batch.policy[0].offsets.len(), batch.critic[0].offsets.len());
            assert!(decisions > 100 && (decisions < states) == opponent.is_some());
            assert_eq!((batch.action_values.len(), batch.forecasts.len()), (Action::COUNT * decisions, 6 * states));
            assert!(
                batch.action_values.chunks(Action::COUNT).all(|values| values.iter().any(|value| value.is_finite()))
            );
            assert!(batch.forecasts.chunks(6).all(|chances| (chances.iter().sum::<f32>() - 1.0).abs() < 1e-3));
        }
    }
}
