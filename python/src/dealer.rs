//! The fleets that an experiment would hide, for games that Python steps itself.

use std::sync::Arc;

use gunnery::{Error, Experiment, Fleet, Key, Keys, Order, Placement, Plan, Purpose, Rules, Sampler, Stream};
use gunnery_experiments::{PlayerFault, StoredFleets};
use pyo3::{prelude::*, types::PyTuple};

use crate::{errors::Exceptions, interrupt::interruptible, players::Roster, rules::PyRules};

/// Which fleet is wanted: that which a seat fires at in a game of a seed.
#[derive(Clone, Copy)]
pub(crate) struct Deal {
    pub(crate) seed: u64,
    pub(crate) game: u64,
    pub(crate) seat: u8,
    /// That game's key for [`Purpose::Fleet`].
    pub(crate) key: Key,
}

impl Deal {
    pub(crate) fn new(seed: u64, game: u64, seat: u8) -> Self {
        Self { seed, game, seat, key: Keys::new(seed, Purpose::Fleet(seat), game).next_key() }
    }

    fn fleet(self, placement: &Placement, rules: &Rules) -> Result<Fleet, Error> {
        let Self { seed, game, seat, key } = self;
        let entry = placement.shuffle(seed, seat, Order::Shuffled).map_or(game, |it| it.entry(game));
        let fleet = placement.placer(rules).and_then(|mut placer| {
            placer.begin_match()?;
            placer.place(rules, entry, &mut Stream::new(key))
        });
        let culprit = || placement.name().to_owned();
        fleet.map_err(|fault| {
            PlayerFault { culprit: culprit(), game: Some(game), players: Vec::new(), fault }.into()
        })
    }
}

/// A placement that learns nothing: each game is a match of its own.
#[pyclass(module = "gunnery._native", frozen)]
pub(crate) struct Dealer {
    pub(crate) rules: Rules,
    placement: Placement,
    /// Whether a deal can keep Python from hearing Ctrl-C, as it can under crowded rules.
    may_be_slow: bool,
    exceptions: Exceptions,
    /// What a pickle needs. It holds a file's fleets, so that it does not depend on the file.
    roster: Py<PyAny>,
    text: String,
    fleets: Arc<StoredFleets>,
}

impl Dealer {
    /// Passes the fleet of each deal to a function, with the deal's position.
    pub(crate) fn deal(
        &self,
        py: Python<'_>,
        deals: Vec<Deal>,
        mut each: impl FnMut(usize, Fleet),
    ) -> PyResult<()> {
        let raise = |error| self.exceptions.raise(py, error);
        if self.may_be_slow && !deals.is_empty() {
            let (placement, rules) = (self.placement.clone(), self.rules.clone());
            let fleets = interruptible(py, move || {
                deals.iter().map(|deal| deal.fleet(&placement, &rules)).collect::<Result<Vec<_>, _>>()
            })?;
            fleets.map_err(raise)?.into_iter().enumerate().for_each(|(at, fleet)| each(at, fleet));
        } else {
            for (at, deal) in deals.into_iter().enumerate() {
                each(at, deal.fleet(&self.placement, &self.rules).map_err(raise)?);
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Dealer {
    #[new]
    #[pyo3(signature = (rules, placement, roster, fleets=None))]
    fn new(
        rules: &PyRules,
        placement: String,
        roster: Bound<'_, PyAny>,
        fleets: Option<StoredFleets>,
    ) -> PyResult<Self> {
        let (py, rules, exceptions) = (roster.py(), rules.rules.clone(), Exceptions::default());
        let players: Roster<'_> = roster.extract()?;
        let (is_python, registry) = (players.has_python(), players.registry(&exceptions));
        let mut experiment = Experiment::run(["random"]).rules(rules.clone()).placement(&placement);
        experiment.fleets = Arc::new(fleets.unwrap_or_default());
        let planned = interruptible(py, move || {
            let plan = Plan::new(&experiment, &registry)?;
            let (placement, fleets) = (plan.players()[0].placement.clone(), plan.experiment().fleets.clone());
            let is_roomy = || match placement.sampler() {
                Some(sampler) => sampler.is_roomy(),
                None => Sampler::fallback(&experiment.rules).is_ok_and(|sampler| sampler.is_roomy()),
            };
            let may_be_slow = !is_python && fleets.is_empty() && !is_roomy();
            Ok((placement, fleets, may_be_slow))
        })?;
        let text = placement;
        let (placement, fleets, may_be_slow) = planned.map_err(|error| exceptions.raise(py, error))?;
        Ok(Self { rules, placement, may_be_slow, exceptions, roster: roster.unbind(), text, fleets })
    }

    /// The fleets that the two seats of a duel fire at.
    fn duel_fleets(&self, py: Python<'_>, seed: u64, game: u64) -> PyResult<Vec<String>> {
        let deal = |seat| Deal::new(seed, game, seat);
        let mut fleets = Vec::new();
        self.deal(py, vec![deal(0), deal(1)], |_, fleet| fleets.push(fleet.to_string()))?;
        Ok(fleets)
    }

    /// It never changes, and may hold a table that took seconds to build.
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (PyRules::from(&self.rules), &self.text, &self.roster, &*self.fleets);
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }
}
