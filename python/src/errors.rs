//! The engine's errors as the exceptions of `schnapps.errors`.

use std::fmt::Display;

use pyo3::prelude::*;
use schnapps_engine::{ActionSet, GameError, IllegalAction};
use serde_json::{Value, json};

use crate::objects::from_json;

/// The exception for a problem in the server's form, so that local and remote games raise alike.
fn exception(problem: &Value) -> PyErr {
    Python::attach(|py| {
        let made = py.import("schnapps.errors")?.call_method1("_from_problem", (from_json(py, problem)?,))?;
        Ok(PyErr::from_value(made))
    })
    .unwrap_or_else(|failure| failure)
}

fn coded(code: &str, detail: impl Display) -> PyErr {
    exception(&json!({"code": code, "detail": detail.to_string()}))
}

pub fn bad_notation(detail: impl Display) -> PyErr {
    coded("bad_notation", detail)
}

pub fn invalid(detail: impl Display) -> PyErr {
    coded("invalid_request", detail)
}

pub fn illegal(detail: impl Display, cause: IllegalAction, legal: ActionSet) -> PyErr {
    let legal: Vec<_> = legal.iter().collect();
    let detail = detail.to_string();
    exception(&json!({"code": "illegal_action", "detail": detail, "rule": cause.rule, "legal_actions": legal}))
}

pub fn refused(error: GameError, legal: ActionSet) -> PyErr {
    let code = match error {
        GameError::Illegal(cause) => return illegal(error, cause, legal),
        GameError::Finished => "game_finished",
        GameError::NothingToUndo => "nothing_to_undo",
        GameError::TooManyUndos => "too_many_undos",
        GameError::NoFinishedDeal => "no_finished_deal",
    };
    coded(code, error)
}
