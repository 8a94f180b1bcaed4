//! The fleets that an experiment would hide, for games that Python steps itself.

use gunnery::{Error, Fleet, Keys, Placement, Purpose, Rules, Stream};
use gunnery_experiments::input::with_file_placement;
use pyo3::prelude::*;

use crate::{
    errors::{Exceptions, value_error},
    interrupt::interruptible,
    players::Roster,
    rules::PyRules,
};

/// A placement that learns nothing: each game is a match of its own.
#[pyclass(module = "gunnery._native", frozen)]
pub(crate) struct Dealer {
    pub(crate) rules: Rules,
    placement: Placement,
    exceptions: Exceptions,
}

impl Dealer {
    /// The fleet of a game, from that game's key for [`Purpose::Fleet`].
    pub(crate) fn deal(&self, py: Python<'_>, game: u64, keys: &mut Keys) -> PyResult<Fleet> {
        let mut stream = Stream::new(keys.next_key());
        let fleet = self.placement.placer(&self.rules).and_then(|mut placer| {
            placer.begin_match()?;
            placer.place(&self.rules, game, &mut stream)
        });
        let blame = |fault| Error::failed(format!("in game {game}, {} {fault}", self.placement.name()));
        fleet.map_err(|fault| self.exceptions.raise(py, blame(fault)))
    }
}

#[pymethods]
impl Dealer {
    #[new]
    fn new(py: Python<'_>, rules: &PyRules, placement: String, roster: Roster<'_>) -> PyResult<Self> {
        let (rules, exceptions) = (rules.rules.clone(), Exceptions::default());
        let (registry, own_rules) =
            (with_file_placement(roster.registry(&exceptions), Default::default()), rules.clone());
        let placement =
            interruptible(py, move |_| registry.placement(&placement, &own_rules))?.map_err(value_error)?;
        Ok(Self { rules, placement, exceptions })
    }

    /// The fleet that a seat fires at in a game.
    fn fleet(&self, py: Python<'_>, seed: u64, game: u64, seat: u8) -> PyResult<String> {
        Ok(self.deal(py, game, &mut Keys::new(seed, Purpose::Fleet(seat), game))?.to_string())
    }
}
