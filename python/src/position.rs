//! Setting up a position, looking ahead from it, and drawing fleets that fit it.

use std::{ffi::CStr, sync::Arc};

use gunnery::{
    Cell, ExactError, Keys, PositionSampler, Purpose, ViewBatch, parse_answer, parse_shots, spell_answer,
};
use numpy::{PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{
    create_exception,
    exceptions::{PyTypeError, PyUserWarning},
    prelude::*,
    types::{IntoPyDict, PyList, PyString},
};

use crate::{
    cells::{read_cells, shown},
    errors::{lock, value_error},
    hiding::PyPrior,
    rules::PyRules,
    view::{Array, Positions, new_array, show},
};

create_exception!(gunnery, InexactWarning, PyUserWarning, "The fleets of a sample are not exactly uniform.");

const INEXACT: &CStr = c"too many fleets fit this position to draw them exactly: the sample comes from a Markov chain, so it is only close to uniform, and may repeat fleets";

/// The most cells that one sample may have.
const MOST_SAMPLED_CELLS: usize = 4_000_000_000;
/// The fleets that are drawn between two looks at the clock.
const FLEETS_A_STEP: usize = 64;

/// The `View` after some answers, or the `Views` after each of several.
#[pyfunction]
#[pyo3(signature = (rules, games, seed, is_batched, prior))]
pub(crate) fn position<'py>(
    py: Python<'py>,
    rules: &PyRules,
    games: Vec<String>,
    seed: u64,
    is_batched: bool,
    prior: Option<&PyPrior>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut views = prior.map_or_else(|| ViewBatch::new(&rules.rules), |it| ViewBatch::expecting(&it.prior));
    for ((slot, text), key) in games.iter().enumerate().zip(Keys::new(seed, Purpose::Shots(0), 0)) {
        py.check_signals()?;
        let history = parse_shots(text, &rules.rules).map_err(|error| refuse(is_batched, slot, error))?;
        views.push_position(&history, key).map_err(|error| refuse(is_batched, slot, error))?;
    }
    show(py, Arc::new(views.into()), is_batched)
}

pub(crate) fn after<'py>(
    from: &Positions,
    cells: &Bound<'py, PyAny>,
    answers: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, is_batched) = (cells.py(), from.games.is_some());
    let (cells, answers) = (by_game(from, cells, "cell")?, by_game(from, answers, "answer")?);
    let mut views = lock(&from.views).branch();
    for slot in 0..from.len() {
        let cells = read_unanswered(from, slot, &cells[slot % cells.len()])?;
        let answer = read_answer(&answers[slot % answers.len()])?;
        let answered =
            parse_answer(&answer, &cells, views.rules()).map_err(|it| refuse(is_batched, slot, it))?;
        views.suppose(slot, answered.volley()).map_err(|error| refuse(is_batched, slot, error))?;
    }
    show(py, Arc::new(views.into()), is_batched)
}

pub(crate) fn outcomes<'py>(of: &Positions, cells: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, rules, cells) = (cells.py(), of.engine_rules(), by_game(of, cells, "cell")?);
    of.for_each_game(py, |slot| {
        py.check_signals()?;
        let cells = read_unanswered(of, slot, &cells[slot % cells.len()])?;
        let outcomes = py.detach(|| lock(&of.views).outcomes(slot, &cells));
        let answers = outcomes.map_err(|error| no_fleet_found(of, slot, error))?.answers;
        answers
            .iter()
            .map(|(answer, chance)| (spell_answer(answer.volley(), &rules), chance))
            .into_py_dict(py)
    })
}

pub(crate) fn sample<'py>(of: &Positions, py: Python<'py>, count: i64) -> Array<'py, i8> {
    let (board, most) = (of.board, MOST_SAMPLED_CELLS / of.board.area() / of.len().max(1));
    let count = usize::try_from(count).ok().filter(|&count| count <= most);
    let count = count.ok_or_else(|| value_error(format!("a sample has from 0 to {most} fleets")))?;
    let shape = [of.len(), count, board.rows(), board.columns()];
    let array = new_array(py, &shape[usize::from(of.games.is_none())..], |_| {})?;
    let (mut out, mut sampler, mut is_exact) = (array.readwrite(), None::<(usize, PositionSampler)>, true);
    let games = out.as_slice_mut()?.chunks_mut(board.area() * count.max(1)).enumerate();
    let steps = games
        .flat_map(|(slot, out)| out.chunks_mut(board.area() * FLEETS_A_STEP).map(move |out| (slot, out)));
    of.without_gil(py, steps, |views, (slot, out)| {
        let (_, sampler) = match &mut sampler {
            Some(known) if known.0 == slot => known,
            other => {
                other.insert((slot, views.sampler(slot).map_err(|error| no_fleet_found(of, slot, error))?))
            }
        };
        is_exact &= sampler.is_exact();
        for out in out.chunks_exact_mut(board.area()) {
            for (number, place) in (1..).zip(sampler.draw(views.stream(slot)).places()) {
                place.cells().for_each(|cell| out[board.index(cell)] = number);
            }
        }
        Ok(())
    })?;
    if !is_exact {
        PyErr::warn(py, &py.get_type::<InexactWarning>(), INEXACT, 1)?;
    }
    Ok(array)
}

/// A value for each game, or one for all. Only a batch reads a list or an array as the former.
fn by_game<'py>(
    views: &Positions,
    value: &Bound<'py, PyAny>,
    noun: &str,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_list =
        || value.is_instance_of::<PyList>() || value.cast::<PyUntypedArray>().is_ok_and(|it| it.ndim() > 0);
    let Some(games) = views.games.filter(|_| is_list()) else { return Ok(vec![value.clone()]) };
    match value.len()? {
        found if found == games => value.try_iter()?.collect(),
        found => Err(value_error(format!(
            "the batch has {games} games, and the list {found}: give one {noun} for each, or one for all"
        ))),
    }
}

fn read_unanswered(views: &Positions, slot: usize, cells: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
    let refuse = |cause: String| refuse(views.games.is_some(), slot, cause);
    let cells = read_cells(cells, views.board).map_err(|fault| refuse(fault.to_string()))?;
    let views = lock(&views.views);
    views.check_unanswered(slot, &cells).map_err(|fault| refuse(fault.to_string()))?;
    match views.rules().full_volley() {
        most if (1..=most).contains(&cells.len()) => Ok(cells),
        1 => Err(refuse(format!("these rules answer one cell at a time, and not {}", cells.len()))),
        most => {
            Err(refuse(format!("a volley has 1 to {most} cells under these rules, and not {}", cells.len())))
        }
    }
}

/// Reads an answer, or a list with one for each cell of a volley.
fn read_answer(answer: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(text) = answer.cast::<PyString>() {
        return Ok(text.to_string_lossy().into_owned());
    }
    let parts = answer.extract::<Vec<String>>().map(|parts| parts.join("+"));
    parts.map_err(|_| {
        PyTypeError::new_err(format!("an answer is text such as \"miss\", and not {}", shown(answer)))
    })
}

fn no_fleet_found(views: &Positions, slot: usize, error: ExactError) -> PyErr {
    let too_hard = "no fleet that fits these answers could be found in a few seconds: they leave too many ships too little room";
    refuse(
        views.games.is_some(),
        slot,
        if error == ExactError::NoFleet { error.to_string() } else { too_hard.to_owned() },
    )
}

fn refuse(is_batched: bool, slot: usize, cause: impl std::fmt::Display) -> PyErr {
    value_error(if is_batched { format!("position {slot}: {cause}") } else { cause.to_string() })
}
