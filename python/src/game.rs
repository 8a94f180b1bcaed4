//! `Game`.

use std::sync::Arc;

use gunnery::{Fault, Fleet, Game, Keys, Purpose, Rules, ViewBatch};
use pyo3::prelude::*;

use crate::{
    cells::{read_cells, read_fleet},
    errors::value_error,
    history::{PyScore, PyShot, shots, shots_of_volley},
    rules::{PyRules, read_rules},
    view::show,
};

/// A solo game or a duel, as a plain value: look at it, fire into it, copy it. Give a strategy only its `view`.
#[pyclass(name = "Game", module = "gunnery")]
pub(crate) struct PyGame(Game);

fn refuse(fault: Fault) -> PyErr {
    value_error(format!("the player {fault}"))
}

fn fleet_of(value: &Bound<'_, PyAny>, rules: &Rules) -> PyResult<Fleet> {
    read_fleet(value, rules).map_err(refuse)
}

impl PyGame {
    fn player(&self, player: Option<i64>) -> PyResult<usize> {
        match player {
            None => Ok(self.0.mover()),
            Some(player) if (0..self.0.players() as i64).contains(&player) => Ok(player as usize),
            Some(player) => {
                Err(value_error(format!("there is no player {player}: a duel has 0 and 1, a solo game 0")))
            }
        }
    }
}

#[pymethods]
impl PyGame {
    #[new]
    fn new(rules: &Bound<'_, PyAny>, fleet: &Bound<'_, PyAny>) -> PyResult<Self> {
        let rules = read_rules(Some(rules))?;
        Ok(Self(Game::new(&rules, &fleet_of(fleet, &rules)?)))
    }

    /// A duel in which player 0 owns `fleets[0]` and fires at `fleets[1]`.
    #[staticmethod]
    #[pyo3(signature = (rules, fleets, first=0))]
    fn duel(rules: &Bound<'_, PyAny>, fleets: [Bound<'_, PyAny>; 2], first: i64) -> PyResult<Self> {
        if !(0..2).contains(&first) {
            return Err(value_error(format!("the first mover is 0 or 1, not {first}")));
        }
        let rules = read_rules(Some(rules))?;
        Ok(Self(Game::duel(
            &rules,
            [&fleet_of(&fleets[0], &rules)?, &fleet_of(&fleets[1], &rules)?],
            first as usize,
        )))
    }

    /// Starts a solo game against another fleet.
    fn restart(&mut self, fleet: &Bound<'_, PyAny>) -> PyResult<()> {
        fleet_of(fleet, self.0.rules()).map(|fleet| self.0.restart(&fleet))
    }

    /// Fires the mover's next cell, or list of `shots_due` cells, and returns the answers.
    fn fire(&mut self, cells: &Bound<'_, PyAny>) -> PyResult<Vec<PyShot>> {
        let rules = self.0.rules().clone();
        let cells = read_cells(cells, rules.board()).map_err(refuse)?;
        Ok(shots_of_volley(self.0.fire(&cells).map_err(refuse)?, &rules))
    }

    #[getter]
    fn rules(&self) -> PyRules {
        self.0.rules().into()
    }

    /// The number of players: 1 or 2.
    #[getter]
    fn players(&self) -> usize {
        self.0.players()
    }

    /// The player who fires next, or who fired last if the game is over.
    #[getter]
    fn mover(&self) -> usize {
        self.0.mover()
    }

    /// The number of cells that `fire` takes next.
    #[getter]
    fn shots_due(&self) -> usize {
        self.0.shots_due()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner()
    }

    /// A player's shots and their answers. Here and below, the player is by default the mover.
    #[pyo3(signature = (player=None))]
    fn history(&self, player: Option<i64>) -> PyResult<Vec<PyShot>> {
        Ok(shots(self.0.history(self.player(player)?), self.0.rules()))
    }

    #[pyo3(signature = (player=None))]
    fn score(&self, player: Option<i64>) -> PyResult<PyScore> {
        Ok(self.0.score(self.player(player)?).into())
    }

    /// The ships that a player has still to sink. Under some rules the player is not told this.
    #[pyo3(signature = (player=None))]
    fn enemy_afloat(&self, player: Option<i64>) -> PyResult<usize> {
        Ok(self.0.enemy_afloat(self.player(player)?))
    }

    /// What a player knows, with some cells called in an unfinished volley. Its stream follows from `seed`
    /// and the number of shots.
    #[pyo3(signature = (player=None, *, pending=None, seed=0))]
    fn view<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
        pending: Option<&Bound<'_, PyAny>>,
        seed: u64,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (rules, history) = (self.0.rules(), self.0.history(self.player(player)?));
        let pending =
            pending.map_or(Ok(Vec::new()), |cells| read_cells(cells, rules.board())).map_err(refuse)?;
        let mut view = ViewBatch::new(rules);
        view.push(
            Keys::new(seed, Purpose::Shots(0), (history.shots().len() + pending.len()) as u64).next_key(),
        );
        history.volleys().for_each(|volley| view.hear(0, volley));
        pending.into_iter().try_for_each(|cell| view.call(0, cell)).map_err(refuse)?;
        show(py, Arc::new(view.into()), false)
    }

    /// An independent copy.
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __repr__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("gunnery._boards")?.call_method1("game_as_text", (this,))
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("gunnery._boards")?.call_method1("game_as_html", (this,))
    }
}
