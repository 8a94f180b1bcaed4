//! The whole command line, inside an interpreter.

use std::ffi::OsString;

use gunnery::{Error, embed};
use pyo3::prelude::*;

use crate::{errors::Exceptions, interrupt::hearing_signals, nesting::Nested, players::Roster};

/// A shell's words for the program, or each player's name and variable where no shell can start it.
#[derive(FromPyObject)]
pub(crate) enum Caller {
    Shell(String),
    Python(Vec<(String, String)>),
}

impl From<Caller> for embed::Caller {
    fn from(caller: Caller) -> Self {
        match caller {
            Caller::Shell(program) => Self::Shell(program),
            Caller::Python(players) => Self::Python(players),
        }
    }
}

/// Runs the command line. Returns its exit status, and the message of its error if it has one.
#[pyfunction]
pub(crate) fn command_line(
    py: Python<'_>,
    caller: Caller,
    arguments: Vec<OsString>,
    roster: Roster<'_>,
) -> PyResult<(i32, Option<String>)> {
    let (_nested, exceptions) = (Nested::enter()?, Exceptions::default());
    let registry = roster.registry(&exceptions);
    let execute = || embed::execute(caller.into(), arguments, registry, exceptions.cancel.clone());
    let result = hearing_signals(py, &exceptions, execute)?;
    if let Some(exception) = exceptions.take_fatal() {
        return Err(exception);
    }
    Ok(match result {
        Ok(status) => (status, None),
        Err(Error::ClosedPipe) => (0, None),
        Err(Error::Interrupted) => (130, None),
        Err(error) => {
            exceptions.behind(&error.to_string()).flatten().inspect(|cause| cause.display(py));
            (if matches!(error, Error::BadInput(_)) { 2 } else { 1 }, Some(error.to_string()))
        }
    })
}
