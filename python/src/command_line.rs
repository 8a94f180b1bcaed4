//! The whole command line, inside an interpreter.

use std::ffi::OsString;

use gunnery_cli::{Exit, embedded};
use pyo3::prelude::*;

use crate::{errors::Exceptions, interrupt::hearing_signals, nesting::Nested, players::Roster};

/// A shell's words for the program, or each player's name and variable where no shell can start it.
#[derive(FromPyObject)]
pub(crate) enum Caller {
    Shell(String),
    Python(Vec<(String, String)>),
}

impl From<Caller> for gunnery_cli::Caller {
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
    caller: Caller,
    arguments: Vec<OsString>,
    roster: Roster<'_>,
    relay: &Bound<'_, PyAny>,
) -> PyResult<(u8, Option<String>)> {
    let (_nested, exceptions) = (Nested::enter()?, Exceptions::default());
    let registry = roster.registry(&exceptions);
    let execute = || embedded(caller.into(), arguments, registry, exceptions.cancel.clone());
    let Exit { status, error } = hearing_signals(relay, &exceptions, execute)?;
    if let Some(exception) = exceptions.take_fatal() {
        return Err(exception);
    }
    if let Some(cause) = error.as_deref().and_then(|message| exceptions.behind_message(message)?) {
        cause.display(relay.py());
    }
    Ok((status, error))
}
