//! What the trainer learns from.

use crate::ai::network::Inputs;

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

/// One network's inputs and targets.
#[derive(Default)]
pub struct Samples {
    /// The inputs that are on.
    pub inputs: SparseRows,
    /// The same number for each sample, end to end.
    pub targets: Vec<f32>,
}

impl Samples {
    pub(super) fn len(&self) -> usize {
        self.inputs.offsets.len()
    }

    pub(super) fn push(&mut self, inputs: &Inputs, targets: impl IntoIterator<Item = f32>) {
        self.inputs.push(inputs);
        self.targets.extend(targets);
    }
}
