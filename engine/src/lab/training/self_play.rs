//! Plays deals with the policy, and values every sensible action of each decision in one stage.
//!
//! Valuing all actions, and not just the one taken, leaves the unseen cards as almost the only
//! noise in the policy's gradient.

use super::Weights;
use super::samples::Samples;
use crate::ai::network::{Forecast, Inputs, Stage};
use crate::ai::{Playout, Utility};
use crate::cards::{Action, Deck, Seat};
use crate::deal::{Deal, PublicState};
use crate::rules::Rules;
use crate::support::Dice;

/// The share of decisions made at random, so that the networks know bad positions too.
const EXPLORATION: f32 = 0.03;
/// The chance, at each decision, of dropping the order of play, as a copied position has none.
const HISTORY_LOSS: f32 = 0.01;
/// What each point of a card that loses a trick costs the policy, in game points. It is too little to
/// change a result, and makes the policy give up the cheapest card where nothing else matters.
const THRIFT: f32 = 0.002;

/// How a batch is played.
pub struct SelfPlay<'a> {
    /// The networks being trained.
    pub weights: Weights<'a>,
    /// The stage whose decisions are kept.
    pub stage: Stage,
    /// How much more sharply than their softmax the players choose.
    pub sharpness: f32,
    /// The decisions that are played on after each action, before the critic is asked again.
    pub depth: usize,
    /// The share of an action's value that comes from that second asking, and not from the first.
    pub depth_weight: f32,
}

impl SelfPlay<'_> {
    /// Plays deals until there are this many decisions.
    pub fn batch(&self, decisions: usize, seed: u64) -> Samples {
        let (mut samples, dice) = (Samples::default(), &mut Dice::new(seed));
        while samples.len() < decisions {
            self.play_deal(&mut samples, dice);
        }
        samples
    }

    fn play_deal(&self, samples: &mut Samples, dice: &mut Dice) {
        let mut playout = Playout::of(&Deal::from_deck(Deck::shuffled(dice), mixed_rules(dice)));
        while !playout.is_settled() && Stage::of(&playout.public.table) as u8 <= self.stage as u8 {
            if dice.fraction() < HISTORY_LOSS {
                let PublicState { table, played, known, not_held, .. } = playout.public;
                playout.public = PublicState { played, known, not_held, ..PublicState::new(table) };
            }
            let policy = self.weights.0.probabilities(&playout.public, playout.hand(), self.sharpness);
            if Stage::of(&playout.public.table) == self.stage {
                self.record(&playout, |action| policy.of(action), samples, dice);
            }
            let wild = if dice.fraction() < EXPLORATION { dice.pick(policy.actions.iter()) } else { None };
            playout = playout.after(wild.unwrap_or_else(|| policy.at(dice.fraction())));
        }
    }

    fn record(&self, playout: &Playout, probability: impl Fn(Action) -> f32, samples: &mut Samples, dice: &mut Dice) {
        let (public, luck) = (&playout.public, dice.fraction());
        let inputs = Inputs::policy(public, playout.hand());
        let (mut values, mut expected) = ([f32::NAN; Action::COUNT], Forecast::default());
        for action in public.sensible_actions(playout.hand()) {
            let forecast = self.forecast(playout.after(action), playout.turn(), luck);
            let given_up =
                public.table.led.zip(action.card()).filter(|&(led, card)| !public.table.beating(led).contains(card));
            let cost = given_up.map_or(0.0, |(_, card)| THRIFT * f32::from(card.points()));
            values[inputs.suits.output(action)] = forecast.worth(&Utility::GAME_POINTS) - cost;
            expected.add(probability(action), &forecast);
        }
        samples.push(&inputs, values, &Inputs::critic(public, &playout.hidden), expected);
    }

    /// All actions of a decision share their `luck`, so that it cancels between them.
    fn forecast(&self, mut playout: Playout, seat: Seat, mut luck: f32) -> Forecast {
        let (model, mut forecast) = (&self.weights.0, Forecast::default());
        if self.depth_weight < 1.0 {
            forecast.add(1.0 - self.depth_weight, &model.forecast(&playout, seat));
        }
        if self.depth_weight > 0.0 {
            for _ in 0..self.depth {
                if playout.is_settled() {
                    break;
                }
                playout = playout.after(model.probabilities(&playout.public, playout.hand(), self.sharpness).at(luck));
                luck = (luck * 37.0).fract();
            }
            forecast.add(self.depth_weight, &model.forecast(&playout, seat));
        }
        forecast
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
    use crate::ai::network::{CRITIC_INPUTS, Model, POLICY_INPUTS};
    use crate::lab::training::SparseRows;

    fn pairs(rows: &SparseRows) -> impl Iterator<Item = (i32, i32)> {
        let row_of = |place| rows.offsets.partition_point(|&start| start <= place) as i32 - 1;
        (0..).zip(&rows.indices).map(move |(place, &index)| (row_of(place), index))
    }

    #[test]
    fn a_batch_has_a_target_for_each_sample_and_its_inputs_both_ways_round() {
        for stage in Stage::ALL {
            let weights = Weights(Model::built_in());
            let batch = SelfPlay { weights, stage, sharpness: 1.0, depth: 2, depth_weight: 0.5 }.batch(200, 0);
            for (by_sample, width) in [(&batch.policy, POLICY_INPUTS), (&batch.critic, CRITIC_INPUTS)] {
                let by_input = by_sample.transposed(width);
                let turned = pairs(&by_input).map(|(input, sample)| (sample, input));
                assert_eq!(pairs(by_sample).collect::<BTreeSet<_>>(), turned.collect());
            }
            let count = batch.len();
            assert!(count >= 200 && batch.critic.offsets.len() == count);
            assert_eq!((batch.action_values.len(), batch.forecasts.len()), (Action::COUNT * count, 6 * count));
            assert!(
                batch.action_values.chunks(Action::COUNT).all(|values| values.iter().any(|value| value.is_finite()))
            );
            assert!(batch.forecasts.chunks(6).all(|chances| (chances.iter().sum::<f32>() - 1.0).abs() < 1e-3));
        }
    }
}
