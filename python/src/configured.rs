use std::sync::Arc;

use gunnery::Fault;
use pyo3::prelude::*;

use crate::{errors::Exceptions, nesting};

/// A player with its options given.
pub(crate) struct ConfiguredPlayer {
    pub(crate) start: Arc<Py<PyAny>>,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) is_batched: bool,
    /// Whether each match needs a fresh player.
    pub(crate) remembers: bool,
    /// How deeply the call that it plays in is nested.
    pub(crate) depth: usize,
    pub(crate) exceptions: Exceptions,
}

impl ConfiguredPlayer {
    /// The methods of a fresh player.
    pub(crate) fn start<Methods>(&self) -> Result<Methods, Fault>
    where
        Methods: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
    {
        nesting::inherit(self.depth);
        Python::attach(|py| {
            let methods = self.start.bind(py).call1((self.options.clone(),)).and_then(|it| it.extract());
            methods.map_err(|error| self.exceptions.raised(py, error))
        })
    }
}
