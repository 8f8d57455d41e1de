//! Deals that were played elsewhere, under `schnapps.review` and `schnapps.read_view`.

use pyo3::prelude::*;
use schnapps_engine::Rules;

use crate::arguments::{In, read_account};
use crate::errors::{invalid, warn_of};
use crate::objects::{Object, to_json};
use crate::signals::interruptible;

/// The review of a text or a play, as JSON.
#[pyfunction]
pub fn review_json(source: &Object<'_>, rules: Option<In<Rules>>, score: Option<&Object<'_>>) -> PyResult<String> {
    let account = read_account(source, rules, score)?;
    let review = interruptible(source.py(), |signals| account.review_while(|| signals.allow()).transpose())?;
    to_json(&review.map_err(invalid)?)
}

/// How a text, a play or a position stands, as JSON.
#[pyfunction]
pub fn view_json(source: &Object<'_>, rules: Option<In<Rules>>, score: Option<&Object<'_>>) -> PyResult<String> {
    let account = read_account(source, rules, score)?;
    warn_of(source.py(), account.warnings())?;
    to_json(&account.seen())
}
