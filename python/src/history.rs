//! `Shot`, `Score` and `Debrief`: what a player is told.

use gunnery::{Debrief, History, Rules, Score, Volley};
use pyo3::{prelude::*, types::PyType};

/// One shot and its answer.
#[pyclass(name = "Shot", module = "gunnery", frozen, eq, hash, get_all)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PyShot {
    /// Where it fell, as in `"B3"`.
    cell: String,
    row: usize,
    column: usize,
    hit: bool,
    /// The ship that it hit, where the rules name hits.
    ship: Option<String>,
    /// The sinkings announced after it, each a name or `None`. In Salvo they follow a volley's last shot.
    sunk: Vec<Option<String>>,
    /// Where each of those ships lay, as in `"C4-C5"` or `"A1/B1/B2"`, if the rules show wrecks.
    wrecks: Vec<String>,
}

type ShotFields = (String, usize, usize, bool, Option<String>, Vec<Option<String>>, Vec<String>);

#[pymethods]
impl PyShot {
    #[new]
    #[pyo3(
        signature = (cell, row, column, hit, ship, sunk, wrecks=Vec::new()),
        text_signature = "(cell, row, column, hit, ship, sunk, wrecks=())"
    )]
    fn new(
        cell: String,
        row: usize,
        column: usize,
        hit: bool,
        ship: Option<String>,
        sunk: Vec<Option<String>>,
        wrecks: Vec<String>,
    ) -> Self {
        Self { cell, row, column, hit, ship, sunk, wrecks }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, ShotFields) {
        let Self { cell, row, column, hit, ship, sunk, wrecks } = self.clone();
        (py.get_type::<Self>(), (cell, row, column, hit, ship, sunk, wrecks))
    }

    fn __repr__(&self) -> String {
        let named = |word: &str, name: &Option<String>| match name {
            Some(name) => format!("{word}:{name}"),
            None => word.to_owned(),
        };
        let wreck = |index: usize| self.wrecks.get(index).map(|it| format!("@{it}")).unwrap_or_default();
        let sinkings: String =
            self.sunk.iter().enumerate().map(|(index, name)| named(" sunk", name) + &wreck(index)).collect();
        format!("<Shot {} {}{sinkings}>", self.cell, named(if self.hit { "hit" } else { "miss" }, &self.ship))
    }
}

pub(crate) fn shots_of_volley(volley: Volley<'_>, rules: &Rules) -> Vec<PyShot> {
    let name = |kind: Option<_>| kind.map(|kind| rules.ship_name(kind).to_owned());
    let shots = volley.shots().iter().map(|shot| PyShot {
        cell: shot.cell().to_string(),
        row: shot.cell().row(),
        column: shot.cell().column(),
        hit: shot.is_hit(),
        ship: name(shot.ship()),
        sunk: Vec::new(),
        wrecks: Vec::new(),
    });
    let mut shots: Vec<_> = shots.collect();
    if let Some(last) = shots.last_mut() {
        (last.sunk, last.wrecks) = (volley.sunk().iter().copied().map(name).collect(), wrecks(volley));
    }
    shots
}

/// A wreck tells its cells, and not which was the head.
pub(crate) fn wrecks(volley: Volley<'_>) -> Vec<String> {
    volley.wrecks().iter().map(|wreck| wreck.headless().to_string()).collect()
}

pub(crate) fn shots(history: &History, rules: &Rules) -> Vec<PyShot> {
    history.volleys().flat_map(|volley| shots_of_volley(volley, rules)).collect()
}

/// How long one player took.
#[pyclass(name = "Score", module = "gunnery", frozen, eq, get_all)]
#[derive(PartialEq)]
pub(crate) struct PyScore {
    shots: u16,
    turns: u16,
}

impl From<Score> for PyScore {
    fn from(Score { shots, turns }: Score) -> Self {
        Self { shots, turns }
    }
}

#[pymethods]
impl PyScore {
    fn __repr__(&self) -> String {
        format!("Score(shots={}, turns={})", self.shots, self.turns)
    }
}

/// What a player learns when a game is over. A solo game's shooter is shown no enemy shots, and its placer no fleet.
#[pyclass(name = "Debrief", module = "gunnery", frozen, get_all)]
pub(crate) struct PyDebrief {
    /// The fleet that the player fired at.
    enemy_fleet: Option<String>,
    own_shots: Option<Vec<PyShot>>,
    /// The shots fired at the player's fleet.
    enemy_shots: Option<Vec<PyShot>>,
    /// Whether the player won, in a duel.
    won: Option<bool>,
    /// Whether both fleets sank, as they can under equal turns. The player has then not won.
    is_drawn: bool,
}

impl PyDebrief {
    pub(crate) fn new(debrief: &Debrief<'_>, rules: &Rules) -> Self {
        Self {
            enemy_fleet: debrief.enemy_fleet().map(ToString::to_string),
            own_shots: debrief.own_shots().map(|history| shots(history, rules)),
            enemy_shots: debrief.enemy_shots().map(|history| shots(history, rules)),
            won: debrief.won(),
            is_drawn: debrief.is_drawn(),
        }
    }
}
