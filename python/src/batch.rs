//! The batch under `schnapps.BatchEnv`. It works without the GIL, and its arrays are always new.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use schnapps_engine::{Action, Batch, BatchError, Rules, Strategy};

use crate::arguments::{In, Seed, seed_or_random};
use crate::deal::PyDeal;
use crate::errors::{bad_notation, illegal, invalid};
use crate::objects::require_numpy;
use crate::shared::Shared;
use crate::signals::interruptible;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Flat observations (empty unless asked for), flat masks, and the seats to move.
type Situation<'py> = (Array<'py, f32>, Array<'py, bool>, Array<'py, i8>);

/// A batch that threads may share.
#[pyclass(name = "Batch", module = "schnapps._native", frozen)]
pub struct PyBatch(Shared<Batch>);

#[pymethods]
impl PyBatch {
    #[new]
    fn new(
        py: Python<'_>,
        size: usize,
        rules: In<Rules>,
        opponent: Option<In<Strategy>>,
        seed: Option<In<Seed>>,
    ) -> PyResult<Self> {
        require_numpy(py)?;
        let (opponent, seed) = (opponent.map(|opponent| opponent.0), seed_or_random(seed)?);
        let batch = interruptible(py, |signals| {
            Batch::new_while(size, rules.0, opponent, seed, || signals.allow()).transpose()
        });
        Ok(Self(Shared::new(batch?.map_err(invalid)?)))
    }

    fn deal_again(&self, py: Python<'_>) -> PyResult<()> {
        self.0.with(py, |batch, signals| batch.deal_again_while(|| signals.allow()))
    }

    fn situation<'py>(&self, py: Python<'py>, observations: bool) -> PyResult<Situation<'py>> {
        let (features, masks, seats) = self.0.with(py, |batch, _| {
            let seats: Vec<_> = batch.deals().iter().map(|deal| deal.table().turn() as i8).collect();
            Some((if observations { batch.features() } else { Vec::new() }, batch.masks(), seats))
        })?;
        Ok((features.into_pyarray(py), masks.into_pyarray(py), seats.into_pyarray(py)))
    }

    fn step<'py>(&self, py: Python<'py>, indices: PyReadonlyArray1<'_, i64>) -> PyResult<Array<'py, i8>> {
        // Read with the GIL held, since another thread could write to the array.
        let indices = indices.as_slice()?;
        let action = |&index: &i64| Action::from_index(index.try_into().ok()?);
        if let Some(deal) = indices.iter().position(|index| action(index).is_none()) {
            return Err(bad_notation(format!("deal {deal}: an action's index is from 0 to 29, not {}", indices[deal])));
        }
        let actions: Vec<_> = indices.iter().map(|index| action(index).unwrap_or(Action::CLOSE)).collect();
        match self.0.with(py, |batch, signals| batch.step_while(&actions, || signals.allow()).transpose())? {
            Ok(rewards) => Ok(rewards.into_pyarray(py)),
            Err(error @ BatchError::Illegal { index, cause }) => {
                Err(illegal(error, cause, self.deal(py, index)?.0.legal_actions()))
            }
            Err(error) => Err(invalid(error)),
        }
    }

    fn choose<'py>(&self, py: Python<'py>, player: In<Strategy>) -> PyResult<Array<'py, i64>> {
        let indices: Vec<_> = self.0.with(py, |batch, signals| {
            Some(batch.choose_while(player.0, || signals.allow())?.iter().map(|action| action.index() as i64).collect())
        })?;
        Ok(indices.into_pyarray(py))
    }

    fn deal(&self, py: Python<'_>, index: usize) -> PyResult<PyDeal> {
        let deal = self.0.with(py, |batch, _| Some(batch.deals().get(index).copied()))?;
        deal.map(PyDeal).ok_or_else(|| PyIndexError::new_err(format!("the batch has no deal {index}")))
    }
}
