//! The engine's values as Python objects.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList};
use schnapps_engine::{Action, Card, Seat, View};
use serde::Serialize;

use crate::errors::invalid;

pub type Object<'py> = Bound<'py, PyAny>;

/// A card or an action. Python has one object for each, so handing one over allocates nothing.
pub trait Interned: Copy {
    fn object(self, py: Python<'_>) -> PyResult<Object<'_>>;
}

fn interned<'py>(
    py: Python<'py>,
    cache: &PyOnceLock<Vec<Py<PyAny>>>,
    name: &str,
    index: usize,
) -> PyResult<Object<'py>> {
    let objects = cache.get_or_try_init(py, || py.import("schnapps._notation")?.getattr(name)?.extract())?;
    Ok(objects[index].bind(py).clone())
}

impl Interned for Card {
    fn object(self, py: Python<'_>) -> PyResult<Object<'_>> {
        static CARDS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
        interned(py, &CARDS, "CARDS", self.index())
    }
}

impl Interned for Action {
    fn object(self, py: Python<'_>) -> PyResult<Object<'_>> {
        static ACTIONS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
        interned(py, &ACTIONS, "ACTIONS", self.index())
    }
}

/// Returns a card or an action to Python.
pub struct Out<T>(pub T);

impl<'py, T: Interned> IntoPyObject<'py> for Out<T> {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.object(py)
    }
}

/// A list of cards or actions, allocated once.
pub fn list<T: Interned>(py: Python<'_>, items: impl IntoIterator<Item = T, IntoIter: Clone>) -> PyResult<Object<'_>> {
    let mut items = items.into_iter();
    let counted = (0..items.clone().count()).map(|_| items.next().map(Out));
    Ok(PyList::new(py, counted)?.into_any())
}

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(invalid)
}

/// The value's JSON form as plain dicts and lists.
pub fn from_json<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    py.import("json")?.call_method1("loads", (to_json(value)?,))
}

/// An instance of a class of `schnapps.reports`.
pub fn report<'py, const N: usize>(
    py: Python<'py>,
    class: &str,
    entries: [(&str, Object<'py>); N],
) -> PyResult<Object<'py>> {
    static REPORTS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let reports = REPORTS.get_or_try_init(py, || py.import("schnapps.reports").map(Bound::unbind))?;
    let made = reports.bind(py).call_method0(class)?.cast_into::<PyDict>()?;
    entries.into_iter().try_for_each(|(key, value)| made.set_item(key, value))?;
    Ok(made.into_any())
}

/// The finished tricks, with each seat called by `name`.
pub fn tricks<'py>(
    py: Python<'py>,
    view: &View,
    name: impl Fn(Seat) -> PyResult<Object<'py>>,
) -> PyResult<Vec<Object<'py>>> {
    view.tricks()
        .map(|trick| {
            let cards = list(py, [trick.led, trick.answer])?;
            report(py, "Trick", [("leader", name(trick.leader)?), ("cards", cards), ("winner", name(trick.winner)?)])
        })
        .collect()
}

/// Calls a function of `schnapps._drawing`.
pub fn draw<'py>(function: &str, subject: &Object<'py>) -> PyResult<Object<'py>> {
    subject.py().import("schnapps._drawing")?.call_method1(function, (subject,))
}

/// The `numpy` crate panics without NumPy, so every function that makes an array asks here first.
pub fn require_numpy(py: Python<'_>) -> PyResult<()> {
    static FOUND: PyOnceLock<()> = PyOnceLock::new();
    FOUND.get_or_try_init(py, || py.import("schnapps._extras")?.call_method1("require", ("numpy",)).map(drop)).copied()
}
