//! What the trainer learns from.

use crate::ai::network::{Forecast, Inputs};
use crate::cards::Action;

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
    pub fn transposed(&self, width: usize) -> Self {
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
    /// The policy's inputs.
    pub policy: SparseRows,
    /// For each sample, the game points of each of the policy's 30 outputs; NaN if not legal.
    pub action_values: Vec<f32>,
    /// The critic's inputs.
    pub critic: SparseRows,
    /// For each sample, the targets for the critic's six results.
    pub forecasts: Vec<f32>,
}

impl Samples {
    pub(super) fn len(&self) -> usize {
        self.policy.offsets.len()
    }

    pub(super) fn push(&mut self, policy: &Inputs, values: [f32; Action::COUNT], critic: &Inputs, forecast: Forecast) {
        self.policy.push(policy);
        self.action_values.extend(values);
        self.critic.push(critic);
        self.forecasts.extend(forecast.0);
    }
}
