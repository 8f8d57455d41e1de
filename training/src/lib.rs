//! The engine's self-play batches as a Python module, for the trainer beside it.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use schnapps_engine::training::{CRITIC_INPUTS, ExpertReader, POLICY_INPUTS, SelfPlay, SparseRows, Weights};
use schnapps_engine::{Arena, Level, Player, Strategy};

type Exported<'a> = (&'a [u8], &'a [u8]);
type Buffer<'py> = Bound<'py, PyByteArray>;

fn read((policy, critic): Exported<'_>) -> PyResult<Weights<'_>> {
    Weights::read(policy, critic).ok_or_else(|| PyValueError::new_err("the weights do not fit the engine's networks"))
}

fn buffer<'py, T: Copy>(py: Python<'py>, values: &[T], to_bytes: impl Fn(T) -> [u8; 4]) -> Buffer<'py> {
    PyByteArray::new(py, values.iter().map(|&value| to_bytes(value)).collect::<Vec<_>>().as_flattened())
}

/// For the policy and for the critic: indices and offsets by sample, the same by input, and the targets.
#[pyfunction]
fn batch<'py>(
    py: Python<'py>,
    learner: Exported<'_>,
    opponent: Option<Exported<'_>>,
    deals: usize,
    seed: u64,
) -> PyResult<[Vec<Buffer<'py>>; 2]> {
    let batch = SelfPlay { learner: read(learner)?, opponent: opponent.map(read).transpose()? }.batch(deals, seed);
    let buffers = |inputs: &[SparseRows; 2], targets: &[f32]| {
        let lists = inputs.iter().flat_map(|rows| [&rows.indices, &rows.offsets]);
        lists.map(|list| buffer(py, list, i32::to_ne_bytes)).chain([buffer(py, targets, f32::to_ne_bytes)]).collect()
    };
    Ok([buffers(&batch.policy, &batch.action_values), buffers(&batch.critic, &batch.forecasts)])
}

/// The first policy's net game points a deal against the second, and the margin of error.
#[pyfunction]
fn duel(first: Exported<'_>, second: Exported<'_>, deals: u64, seed: u64) -> PyResult<(f64, f64)> {
    gain([&read(first)?, &read(second)?], deals, seed)
}

/// The same against the engine's `expert`, for this policy, or else for the search that knows its opponent.
#[pyfunction]
fn against_expert(policy: Option<Exported<'_>>, deals: u64, seed: u64) -> PyResult<(f64, f64)> {
    let expert = Strategy::Level(Level::Expert);
    match policy {
        Some(policy) => gain([&read(policy)?, &expert], deals, seed),
        None => gain([&ExpertReader, &expert], deals, seed),
    }
}

fn gain(players: [&dyn Player; 2], deals: u64, seed: u64) -> PyResult<(f64, f64)> {
    let result = Arena { seed, ..Arena::deals(deals) }.run(players, |_| true);
    let result = result.map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok((result.mean, result.interval.1 - result.mean))
}

#[pymodule]
fn self_play(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("POLICY_INPUTS", POLICY_INPUTS)?;
    module.add("CRITIC_INPUTS", CRITIC_INPUTS)?;
    module.add_function(wrap_pyfunction!(batch, module)?)?;
    module.add_function(wrap_pyfunction!(against_expert, module)?)?;
    module.add_function(wrap_pyfunction!(duel, module)?)
}
