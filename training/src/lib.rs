//! The engine's self-play batches as a Python module, for the trainer beside it.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use schnapps_engine::Arena;
use schnapps_engine::training::{CRITIC_INPUTS, HEADER, POLICY_INPUTS, SelfPlay, SparseRows, Stage, Weights};

type Exported<'a> = (&'a [u8], &'a [u8]);
type Buffer<'py> = Bound<'py, PyByteArray>;

fn refusal(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn read((policy, critic): Exported<'_>) -> PyResult<Weights<'_>> {
    Weights::read(policy, critic).map_err(refusal)
}

fn stage_at(index: usize) -> PyResult<Stage> {
    Stage::ALL.get(index).copied().ok_or_else(|| refusal(format!("there is no stage {index}")))
}

fn buffer<'py, T: Copy>(py: Python<'py>, values: &[T], to_bytes: impl Fn(T) -> [u8; 4]) -> Buffer<'py> {
    PyByteArray::new(py, values.iter().map(|&value| to_bytes(value)).collect::<Vec<_>>().as_flattened())
}

/// The fields of [`SelfPlay`], read from any object that has them.
#[derive(FromPyObject)]
struct Play {
    stage: usize,
    sharpness: f32,
    depth: usize,
    depth_weight: f32,
}

/// For the policy and for the critic: indices and offsets by sample, the same by input, and the targets.
#[pyfunction]
fn batch<'py>(
    py: Python<'py>,
    weights: Exported<'_>,
    play: Play,
    decisions: usize,
    seed: u64,
) -> PyResult<[Vec<Buffer<'py>>; 2]> {
    let Play { stage, sharpness, depth, depth_weight } = play;
    let self_play = SelfPlay { weights: read(weights)?, stage: stage_at(stage)?, sharpness, depth, depth_weight };
    let batch = self_play.batch(decisions, seed);
    let buffers = |by_sample: &SparseRows, width: usize, targets: &[f32]| {
        let by_input = by_sample.transposed(width);
        let lists = [by_sample, &by_input].into_iter().flat_map(|rows| [&rows.indices, &rows.offsets]);
        lists.map(|list| buffer(py, list, i32::to_ne_bytes)).chain([buffer(py, targets, f32::to_ne_bytes)]).collect()
    };
    Ok([
        buffers(&batch.policy, POLICY_INPUTS, &batch.action_values),
        buffers(&batch.critic, CRITIC_INPUTS, &batch.forecasts),
    ])
}

/// Refuses weights that are not for this engine.
#[pyfunction]
fn check(weights: Exported<'_>) -> PyResult<()> {
    read(weights).map(drop)
}

/// What the engine computes with a stage's policy and critic, each from its inputs that are on.
#[pyfunction]
fn outputs(weights: Exported<'_>, stage: usize, policy: Vec<u16>, critic: Vec<u16>) -> PyResult<[Vec<f32>; 2]> {
    Ok(read(weights)?.outputs(stage_at(stage)?, &policy, &critic))
}

/// The net game points a deal of `expert` with the first weights against itself with the second, and the margin.
#[pyfunction]
fn duel(first: Exported<'_>, second: Exported<'_>, deals: u64, seed: u64) -> PyResult<(f64, f64)> {
    let result =
        Arena { seed, ..Arena::deals(deals) }.run([&read(first)?, &read(second)?], |_| true).map_err(refusal)?;
    Ok((result.mean, result.interval.1 - result.mean))
}

#[pymodule]
fn self_play(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("POLICY_INPUTS", POLICY_INPUTS)?;
    module.add("CRITIC_INPUTS", CRITIC_INPUTS)?;
    module.add("HEADER", PyBytes::new(module.py(), &*HEADER))?;
    module.add_function(wrap_pyfunction!(batch, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(outputs, module)?)?;
    module.add_function(wrap_pyfunction!(duel, module)?)
}
