//! The whole command line, inside an interpreter.

use std::ffi::OsString;

use gunnery::{Error, embed};
use pyo3::prelude::*;

use crate::{errors::Exceptions, players::Roster};

/// Runs the command line, and returns its exit status.
#[pyfunction]
pub(crate) fn command_line(
    py: Python<'_>,
    program: &str,
    arguments: Vec<OsString>,
    roster: Roster<'_>,
) -> PyResult<u8> {
    let exceptions = Exceptions::default();
    let registry = roster.registry(&exceptions);
    let result = py.detach(|| embed::execute(program, arguments, registry));
    if let Some(exception) = exceptions.take_fatal() {
        return Err(exception);
    }
    match result {
        Ok(()) | Err(Error::ClosedPipe) => Ok(0),
        Err(Error::Interrupted) => Ok(130),
        Err(error) => {
            exceptions.behind(&error.to_string()).flatten().inspect(|cause| cause.display(py));
            py.import("sys")?.getattr("stderr")?.call_method1("write", (format!("error: {error}\n"),))?;
            Ok(if matches!(error, Error::BadInput(_)) { 2 } else { 1 })
        }
    }
}
