//! Placements in Python, as the arena drives them.

use std::{mem, sync::Arc};

use gunnery::{Debrief, Fault, Fleet, Placer, Rules, Stream};
use pyo3::prelude::*;

use crate::{
    cells::read_fleet, configured::ConfiguredPlayer, history::PyDebrief, rules::PyRules, stream::PyStream,
};

/// A started placer's methods. Those that it lacks are `None`.
#[derive(FromPyObject)]
struct Methods {
    place: Py<PyAny>,
    begin_match: Option<Py<PyAny>>,
    end_game: Option<Py<PyAny>>,
}

pub(crate) struct PyPlacer {
    player: Arc<ConfiguredPlayer>,
    methods: Methods,
    rules: Py<PyRules>,
    has_played: bool,
}

impl PyPlacer {
    pub(crate) fn start(player: &Arc<ConfiguredPlayer>, rules: PyRules) -> Result<Self, Fault> {
        let rules =
            Python::attach(|py| Py::new(py, rules).map_err(|error| player.exceptions.raised(py, error)))?;
        Ok(Self { player: Arc::clone(player), methods: player.start()?, rules, has_played: false })
    }
}

impl Placer for PyPlacer {
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        self.has_played = true;
        let exceptions = &self.player.exceptions;
        Python::attach(|py| {
            let fleet = self.methods.place.bind(py).call1((&self.rules, game, PyStream::own(stream.clone())));
            let fleet = fleet.map_err(|error| exceptions.raised(py, error))?;
            read_fleet(&fleet, rules).map_err(|fault| exceptions.illegal(fault))
        })
    }

    fn begin_match(&mut self) -> Result<(), Fault> {
        if mem::take(&mut self.has_played) && self.player.remembers {
            self.methods = self.player.start()?;
        }
        self.player.exceptions.call(&self.methods.begin_match, || ())
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        let rules = &self.rules.get().rules;
        self.player.exceptions.call(&self.methods.end_game, || (PyDebrief::new(debrief, rules),))
    }
}
