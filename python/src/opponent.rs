//! The other side of an environment's duels.

use gunnery::{Error, Strategy};
use pyo3::{prelude::*, types::PyTuple};

use crate::{dealer::Dealer, errors::Exceptions, interrupt::interruptible, players::Roster};

/// A strategy, and the dealer of the fleets that it fires at.
#[pyclass(module = "gunnery._native", frozen)]
pub(crate) struct Opponent {
    pub(crate) strategy: Strategy,
    pub(crate) dealer: Py<Dealer>,
    pub(crate) exceptions: Exceptions,
    /// What a pickle needs.
    text: String,
    roster: Py<PyAny>,
}

#[pymethods]
impl Opponent {
    #[new]
    fn new(strategy: String, dealer: Py<Dealer>, roster: Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, text, exceptions) = (roster.py(), strategy.clone(), Exceptions::default());
        let (registry, rules) =
            (roster.extract::<Roster<'_>>()?.registry(&exceptions), dealer.get().rules.clone());
        let strategy = interruptible(py, move || registry.strategy(&strategy, &rules))?;
        let strategy = strategy.map_err(|error| exceptions.raise(py, Error::input(error)))?;
        Ok(Self { strategy, dealer, exceptions, text, roster: roster.unbind() })
    }

    /// It never changes, and may hold a solution that took seconds to find.
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (&self.text, &self.dealer, &self.roster)).into_pyobject(py)
    }
}
