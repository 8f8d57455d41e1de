//! The engine's errors as the exceptions of `schnapps.errors`.

use std::fmt::Display;

use pyo3::prelude::*;
use schnapps_engine::{ActionSet, GameError, IllegalAction, ParseError, PositionWarning};
use serde_json::{Value, json};

use crate::package::{Package, package};

/// A message can quote a key or a value of any length. The cause is at its two ends.
fn shortened(detail: impl Display) -> String {
    const KEPT_AT_EACH_END: usize = 200;
    let mut text = detail.to_string();
    let starts = || text.char_indices().map(|(start, _)| start);
    if let (Some(from), Some(to)) = (starts().nth(KEPT_AT_EACH_END), starts().nth_back(KEPT_AT_EACH_END))
        && from < to
    {
        text.replace_range(from..to, "…");
    }
    text
}

/// The exception that `make` returns, or else the one that it raises.
pub fn exception(make: impl FnOnce(Python<'_>, &Package) -> PyResult<Py<PyAny>>) -> PyErr {
    Python::attach(|py| Ok(PyErr::from_value(make(py, package()?)?.into_bound(py)))).unwrap_or_else(|failure| failure)
}

/// The exception for a problem in the server's form, so that local and remote games raise alike.
fn from_problem(problem: &Value) -> PyErr {
    exception(|py, package| {
        package.error_from_problem.call1(py, (py.import("json")?.call_method1("loads", (problem.to_string(),))?,))
    })
}

pub fn invalid(detail: impl Display) -> PyErr {
    exception(|py, package| package.invalid_error.call1(py, (shortened(detail),)))
}

/// For what is not even text. Text that cannot be parsed is [`unparsed`].
pub fn bad_notation(detail: impl Display) -> PyErr {
    exception(|py, package| package.notation_error.call1(py, (shortened(detail),)))
}

pub fn unparsed(error: ParseError) -> PyErr {
    from_problem(&json!({"code": error.code(), "detail": error.to_string()}))
}

/// For a reply that is no action, where these are legal.
pub fn unread(error: ParseError, legal: ActionSet) -> PyErr {
    let legal: Vec<_> = legal.iter().collect();
    from_problem(&json!({"code": error.code(), "detail": error.to_string(), "legal_actions": legal}))
}

/// Raises only if the program has made warnings into errors.
pub fn warn_of(py: Python<'_>, warnings: Vec<PositionWarning>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| package()?.warn.call1(py, (warning.code, warning.detail)).map(drop))
}

pub fn illegal(detail: impl Display, cause: IllegalAction, legal: ActionSet) -> PyErr {
    let legal: Vec<_> = legal.iter().collect();
    let detail = detail.to_string();
    from_problem(&json!({"code": cause.code(), "detail": detail, "rule": cause.rule, "legal_actions": legal}))
}

pub fn refused(error: GameError, legal: ActionSet) -> PyErr {
    match error {
        GameError::Illegal(cause) => illegal(error, cause, legal),
        _ => from_problem(&json!({"code": error.code(), "detail": error.to_string()})),
    }
}
