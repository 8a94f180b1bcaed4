//! The numbers behind `count` and `heatmap`.

use gunnery::{
    Count, Error, ExactError, History, Limits, PositionError, Posterior, Rules, cancel, parse_shots,
};
use pyo3::prelude::*;

use crate::{
    errors::{exception, value_error},
    hiding::PyPrior,
    interrupt::interruptible,
    rules::PyRules,
};

/// A cell's name, the fleets that cover it, their share, and the share with a head there.
/// Counts are text, since they can pass 128 bits. A prior leaves none.
type CellCount = (String, Option<String>, f64, f64);

/// Counts the fleets that give some answers: in all, and on each cell.
#[pyfunction]
#[pyo3(signature = (rules, shots, memory, prior))]
pub(crate) fn count_fleets(
    py: Python<'_>,
    rules: &PyRules,
    shots: Option<&str>,
    memory: usize,
    prior: Option<&PyPrior>,
) -> PyResult<(Option<String>, Vec<CellCount>)> {
    let (board, rules) = (rules.rules.board(), rules.rules.clone());
    let history =
        shots.map(|text| parse_shots(text, &rules)).transpose().map_err(value_error)?.unwrap_or_default();
    let prior = prior.map(|it| it.prior.clone());
    let posterior = interruptible(py, move || {
        let goes_on = |_| !cancel::requested();
        let limits = Limits::default().memory(memory).watch(&goes_on);
        let posterior = match &prior {
            Some(prior) => Posterior::expecting_within(prior, &history, &limits, None),
            None => Posterior::exact(&rules, &history, &limits),
        };
        posterior.map_err(|error| explain(error, &rules, &history, &limits))
    })?;
    let posterior = posterior.map_err(exception)?;
    let text = |count: Option<Count>| count.map(|count| count.to_string());
    let cells = board.cells().map(|cell| {
        let fleets = text(posterior.covering(cell));
        (cell.to_string(), fleets, posterior.probability(cell), posterior.head_probability(cell))
    });
    Ok((text(posterior.fleets()), cells.collect()))
}

fn explain(error: ExactError, rules: &Rules, history: &History, limits: &Limits<'_>) -> Error {
    if error != ExactError::NoFleet {
        return Error::input(format!(
            "{error}: raise memory=, or give more shots, fewer ships or a smaller board"
        ));
    }
    PositionError::find(rules, history, limits)
        .ok()
        .flatten()
        .map_or_else(|| Error::input(error), Error::from)
}
