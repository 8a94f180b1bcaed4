//! `Game`.

use std::sync::Arc;

use gunnery::{Fault, Fleet, Game, Keys, Purpose, Rules, ViewBatch, Volley};
use gunnery_experiments::counted;
use maud::html;
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    boards::Picture,
    cells::{read_cells, read_fleet},
    errors::value_error,
    gunner::idle_key,
    history::{PyScore, PyShot, shots, shots_of_volley},
    rules::{PyRules, read_rules},
    view::show,
};

/// A solo game or a duel, as a plain value: look at it, fire into it, copy it. Give a strategy only its `view`.
#[pyclass(name = "Game", module = "gunnery")]
#[derive(Clone)]
pub(crate) struct PyGame {
    game: Game,
    /// How it began, which a [`Game`] never tells and a pickle needs.
    fleets: Vec<Fleet>,
    first: usize,
}

fn refuse(fault: Fault) -> PyErr {
    value_error(format!("the player {fault}"))
}

fn fleet_of(value: &Bound<'_, PyAny>, rules: &Rules) -> PyResult<Fleet> {
    read_fleet(value, rules).map_err(refuse)
}

impl PyGame {
    /// A caption and a view of each player's shots.
    fn boards(&self) -> impl Iterator<Item = (String, ViewBatch)> {
        let game = &self.game;
        (0..game.players()).map(|player| {
            let who = if game.players() > 1 { format!("Player {player}: ") } else { String::new() };
            let ending = if game.enemy_afloat(player) == 0 { ", and the fleet is sunk" } else { "" };
            let mut view = ViewBatch::new(game.rules());
            view.push(idle_key());
            game.history(player).volleys().for_each(|volley| view.hear(0, volley));
            (format!("{who}{}{ending}", counted(game.score(player).shots, "shot")), view)
        })
    }

    fn player(&self, player: Option<i64>) -> PyResult<usize> {
        match player {
            None => Ok(self.game.mover()),
            Some(player) if (0..self.game.players() as i64).contains(&player) => Ok(player as usize),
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
        let fleet = fleet_of(fleet, &rules)?;
        Ok(Self { game: Game::new(&rules, &fleet), fleets: vec![fleet], first: 0 })
    }

    /// A duel in which player 0 owns `fleets[0]` and fires at `fleets[1]`.
    #[staticmethod]
    #[pyo3(signature = (rules, fleets, first=0))]
    fn duel(rules: &Bound<'_, PyAny>, fleets: [Bound<'_, PyAny>; 2], first: i64) -> PyResult<Self> {
        if !(0..2).contains(&first) {
            return Err(value_error(format!("the first mover is 0 or 1, not {first}")));
        }
        let rules = read_rules(Some(rules))?;
        let (fleets, first) =
            ([fleet_of(&fleets[0], &rules)?, fleet_of(&fleets[1], &rules)?], first as usize);
        Ok(Self { game: Game::duel(&rules, fleets.each_ref(), first), fleets: fleets.into(), first })
    }

    /// Starts a solo game against another fleet.
    fn restart(&mut self, fleet: &Bound<'_, PyAny>) -> PyResult<()> {
        let fleet = fleet_of(fleet, self.game.rules())?;
        self.game.restart(&fleet);
        (self.fleets, self.first) = (vec![fleet], 0);
        Ok(())
    }

    /// Fires the mover's next cell, or list of `shots_due` cells, and returns the answers.
    fn fire(&mut self, cells: &Bound<'_, PyAny>) -> PyResult<Vec<PyShot>> {
        let rules = self.game.rules().clone();
        let cells = read_cells(cells, rules.board()).map_err(refuse)?;
        Ok(shots_of_volley(self.game.fire(&cells).map_err(refuse)?, &rules))
    }

    #[getter]
    fn rules(&self) -> PyRules {
        self.game.rules().into()
    }

    /// The number of players: 1 or 2.
    #[getter]
    fn players(&self) -> usize {
        self.game.players()
    }

    /// The player who fires next, or who fired last if the game is over.
    #[getter]
    fn mover(&self) -> usize {
        self.game.mover()
    }

    /// The number of cells that `fire` takes next.
    #[getter]
    fn shots_due(&self) -> usize {
        self.game.shots_due()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// The player who sank a fleet, if the game is over and not drawn.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.game.winner()
    }

    /// Whether both fleets of a duel are sunk, as they can be under equal turns.
    #[getter]
    fn is_drawn(&self) -> bool {
        self.game.is_drawn()
    }

    /// A player's shots and their answers. Here and below, the player is by default the mover.
    #[pyo3(signature = (player=None))]
    fn history(&self, player: Option<i64>) -> PyResult<Vec<PyShot>> {
        Ok(shots(self.game.history(self.player(player)?), self.game.rules()))
    }

    #[pyo3(signature = (player=None))]
    fn score(&self, player: Option<i64>) -> PyResult<PyScore> {
        Ok(self.game.score(self.player(player)?).into())
    }

    /// The ships that a player has still to sink. Under some rules the player is not told this.
    #[pyo3(signature = (player=None))]
    fn enemy_afloat(&self, player: Option<i64>) -> PyResult<usize> {
        Ok(self.game.enemy_afloat(self.player(player)?))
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
        let (rules, history) = (self.game.rules(), self.game.history(self.player(player)?));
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
    #[pyo3(name = "clone")]
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// A pickle begins the game anew, and fires each player's volleys again.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let cells = |volley: Volley<'_>| volley.shots().iter().map(|it| it.cell().to_string()).collect();
        let fired = |player| self.game.history(player).volleys().map(cells).collect();
        let volleys: Vec<Vec<Vec<_>>> = (0..self.players()).map(fired).collect();
        let (class, fleets) = (py.get_type::<Self>(), self.fleets.iter().map(ToString::to_string));
        match fleets.collect::<Vec<_>>().as_slice() {
            [fleet] => (class, (self.rules(), fleet), volleys).into_pyobject(py),
            fleets => (class.getattr("duel")?, (self.rules(), fleets, self.first), volleys).into_pyobject(py),
        }
    }

    fn __setstate__(&mut self, volleys: Vec<Vec<Bound<'_, PyAny>>>) -> PyResult<()> {
        let mut volleys: Vec<_> = volleys.into_iter().map(Vec::into_iter).collect();
        while let Some(cells) = volleys.get_mut(self.mover()).and_then(Iterator::next) {
            self.fire(&cells)?;
        }
        Ok(())
    }

    /// Each player's shots. It never shows a fleet.
    fn __repr__(&self) -> String {
        let boards = self.boards().map(|(caption, view)| format!("{caption}\n{}", view.grid(0)));
        boards.collect::<Vec<_>>().join("\n\n")
    }

    fn _repr_html_(&self) -> String {
        let boards = html! {
            div style="display:flex;gap:2em" {
                @for (caption, view) in self.boards() { div { p { (caption) } (Picture::of(&view).html()) } }
            }
        };
        boards.into_string()
    }
}
