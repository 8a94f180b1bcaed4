//! Players that a Python function speaks for.

use gunnery::{Corrections, Fault, Prompted};
use pyo3::{prelude::*, types::PyString};

use crate::{
    cells::shown,
    errors::{Exceptions, lock, value_error},
    nesting,
    view::View,
};

/// A `gunnery._prompted.Prompted`.
#[derive(FromPyObject)]
pub(crate) struct Prompting {
    ask: Py<PyAny>,
    retries: u8,
}

impl Prompting {
    /// The player, whose exceptions will be kept.
    pub(crate) fn player(self, exceptions: &Exceptions) -> Prompted {
        let (exceptions, depth) = (exceptions.clone(), nesting::depth());
        let ask = move |prompt: &str| {
            nesting::inherit(depth);
            Python::attach(|py| {
                let reply =
                    self.ask.bind(py).call1((prompt,)).map_err(|error| exceptions.raised(py, error))?;
                let text = reply.cast::<PyString>().map(|text| text.to_string_lossy().into_owned());
                let refusal = || Fault::Failed(format!("returned {} where text was due", shown(&reply)));
                text.map_err(|_| exceptions.illegal(refusal()))
            })
        };
        Prompted::new(ask, self.retries)
    }
}

/// The flat index of a prompted player's shot in one position.
#[pyfunction]
pub(crate) fn prompted_shot(prompting: Prompting, view: &Bound<'_, View>) -> PyResult<usize> {
    let (exceptions, shared) = (Exceptions::default(), &view.as_super().get().views);
    // No Python code may run under the lock.
    let mut views = lock(shared).clone();
    let shot = prompting.player(&exceptions).shoot(&mut views, 0, &mut Corrections::default());
    *lock(shared).stream(0) = views.stream(0).clone();
    shot.map(|cell| views.rules().board().index(cell)).map_err(|fault| {
        let raised =
            exceptions.take_fatal().or_else(|| exceptions.behind_message(&fault.to_string()).flatten());
        raised.unwrap_or_else(|| value_error(format!("the player {fault}")))
    })
}
