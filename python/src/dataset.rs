//! A strategy's shots as arrays, with a row for each.

use std::collections::BTreeMap;

use gunnery::{Command, Error, Example, Layer, OddsOf, Rules, suggest};
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    call::Call,
    errors::{Exceptions, value_error},
    interrupt::{hearing_signals, interruptible},
    keywords::Keywords,
    nesting::Nested,
    observation::Layout,
    players::Roster,
};

const LABELS: [&str; 4] = ["choice", "scores", "odds", "action_mask"];

/// The rows so far, end to end. A label is there if it was asked for.
struct Columns {
    rules: Rules,
    layout: Layout,
    observation: Vec<i8>,
    game: Vec<i64>,
    shots_left: Vec<i64>,
    choice: Option<Vec<i64>>,
    scores: Option<Vec<f32>>,
    odds: Option<Vec<f32>>,
    action_mask: Option<Vec<i8>>,
}

impl Columns {
    fn new(rules: &Rules, labels: &[String]) -> Self {
        let [choice, scores, odds, action_mask] = LABELS.map(|name| labels.iter().any(|it| it == name));
        Self {
            rules: rules.clone(),
            layout: Layout::new(rules),
            observation: Vec::new(),
            game: Vec::new(),
            shots_left: Vec::new(),
            choice: choice.then(Vec::new),
            scores: scores.then(Vec::new),
            odds: odds.then(Vec::new),
            action_mask: action_mask.then(Vec::new),
        }
    }

    fn add(
        &mut self,
        Example { game, view, choice, shots_left, scores, .. }: Example<'_>,
    ) -> Result<(), Error> {
        let board = self.rules.board();
        self.layout.write(new_row(&mut self.observation, self.layout.len()), view, 0);
        self.game.push(game as i64);
        self.shots_left.push(shots_left as i64);
        if let Some(all) = &mut self.choice {
            all.push(board.index(choice) as i64);
        }
        if let Some((all, scores)) = self.scores.as_mut().zip(scores) {
            all.extend(scores.iter().map(|&score| score as f32));
        }
        if let Some(all) = &mut self.odds {
            let mut odds = vec![0.0; board.area()];
            view.write_odds(0..1, OddsOf::Ships, &mut odds).map_err(Error::failed)?;
            all.extend(odds.into_iter().map(|chance| chance as f32));
        }
        if let Some(all) = &mut self.action_mask {
            view.write_layer_of(0, Layer::Untried, new_row(all, board.area()));
        }
        Ok(())
    }

    fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let (dict, board) = (PyDict::new(py), self.rules.board());
        let grid = [board.rows(), board.columns()];
        set(&dict, "observation", Some(self.observation), &[self.layout.len()])?;
        set(&dict, "game", Some(self.game), &[])?;
        set(&dict, "shots_left", Some(self.shots_left), &[])?;
        set(&dict, "choice", self.choice, &[])?;
        set(&dict, "scores", self.scores, &grid)?;
        set(&dict, "odds", self.odds, &grid)?;
        set(&dict, "action_mask", self.action_mask, &[board.area()])?;
        Ok(dict)
    }
}

fn new_row(all: &mut Vec<i8>, size: usize) -> &mut [i8] {
    let start = all.len();
    all.resize(start + size, 0);
    &mut all[start..]
}

/// Adds a column, if there is one, whose rows have a shape.
fn set<T: Element>(
    dict: &Bound<'_, PyDict>,
    name: &str,
    column: Option<Vec<T>>,
    row: &[usize],
) -> PyResult<()> {
    let Some(column) = column else { return Ok(()) };
    let shape = [&[column.len() / row.iter().product::<usize>()], row].concat();
    dict.set_item(name, PyArray1::from_vec(dict.py(), column).reshape(shape)?)
}

/// Plays the games of `run` with these keywords.
#[pyfunction]
pub(crate) fn dataset<'py>(
    keywords: BTreeMap<String, Bound<'py, PyAny>>,
    labels: Vec<String>,
    roster: Roster<'py>,
    relay: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    if let Some(label) = labels.iter().find(|label| !LABELS.contains(&label.as_str())) {
        return Err(value_error(format!("unknown label {label:?}: {}", suggest(label, LABELS.into_iter()))));
    }
    let (py, _nested) = (relay.py(), Nested::enter()?);
    let request = Call::new(Command::Run, Keywords::new(keywords))?.request;
    let exceptions = Exceptions::new(roster.wording());
    let (registry, raise) = (roster.registry(&exceptions), |error| exceptions.raise(py, error));
    let plan =
        interruptible(py, move || request.plan(&registry).and_then(|it| it.trial(&it.study().experiment)))?;
    let plan = plan.map_err(raise)?;
    let mut columns = Columns::new(&plan.experiment().rules, &labels);
    let with_scores = columns.scores.is_some();
    let play = || exceptions.cancel.scope(|| plan.examples(with_scores, |example| columns.add(example)));
    hearing_signals(relay, &exceptions, play)?.map_err(raise)?;
    exceptions.take_fatal().map_or_else(|| columns.into_dict(py), Err)
}
