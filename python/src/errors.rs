//! Between Python's exceptions and Gunnery's errors and faults.

use std::{
    collections::VecDeque,
    fmt::Display,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use gunnery::{Cancel, Error, Fault, cancel};
use pyo3::{
    call::PyCallArgs,
    create_exception,
    exceptions::{PyException, PyKeyboardInterrupt, PyRuntimeError, PyValueError},
    prelude::*,
};

create_exception!(
    gunnery,
    ExperimentError,
    PyRuntimeError,
    "Something failed on the way, such as a bot or a disk."
);
create_exception!(
    gunnery,
    StrategyError,
    ExperimentError,
    "A strategy or placement in Python raised an exception, or made an illegal move."
);

/// Forfeited games can raise any number of exceptions, and only a recent one can have ended the experiment.
const KEPT: usize = 16;

pub(crate) fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// No lock here guards anything that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A fault's text, and the exception behind it if there was one.
type KeptFault = (String, Option<PyErr>);

/// Keeps the exceptions of one call while they pass through Rust as plain text. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Exceptions {
    /// Requested once an exception is kept that must end the call.
    pub(crate) cancel: Cancel,
    fatal: Arc<Mutex<Option<PyErr>>>,
    faults: Arc<Mutex<VecDeque<KeptFault>>>,
}

impl Exceptions {
    /// Ends the call with this exception, once its games so far are saved.
    pub(crate) fn stop_with(&self, exception: PyErr) {
        let mut fatal = lock(&self.fatal);
        if fatal.is_none() {
            *fatal = Some(exception);
        }
        self.cancel.request();
    }

    pub(crate) fn take_fatal(&self) -> Option<PyErr> {
        lock(&self.fatal).take()
    }

    /// The fault of a player whose code raised this. Ctrl-C and `sys.exit` are nobody's fault.
    pub(crate) fn raised(&self, py: Python<'_>, exception: PyErr) -> Fault {
        if !exception.is_instance_of::<PyException>(py) {
            // Work that the deadline has stopped raises this too, and that call ends with its figures so far.
            let is_out_of_time = cancel::requested() && !self.cancel.is_requested();
            if !(is_out_of_time && exception.is_instance_of::<PyKeyboardInterrupt>(py)) {
                self.stop_with(exception);
            }
            return Fault::Interrupted;
        }
        let fault = Fault::Failed(format!("raised {}", exception.to_string().trim_end_matches(": ")));
        self.keep(fault, Some(exception))
    }

    /// Calls a player's method, if it has that method.
    pub(crate) fn call<A>(
        &self,
        method: &Option<Py<PyAny>>,
        arguments: impl FnOnce() -> A,
    ) -> Result<(), Fault>
    where
        A: for<'py> PyCallArgs<'py>,
    {
        let Some(method) = method else { return Ok(()) };
        Python::attach(|py| {
            method.bind(py).call1(arguments()).map(drop).map_err(|error| self.raised(py, error))
        })
    }

    /// Notes that a fault is that of a player in Python.
    pub(crate) fn illegal(&self, fault: Fault) -> Fault {
        self.keep(fault, None)
    }

    fn keep(&self, fault: Fault, cause: Option<PyErr>) -> Fault {
        let mut faults = lock(&self.faults);
        faults.push_back((fault.to_string(), cause));
        // Dropping an exception can run Python code, which must not happen under the lock.
        let oldest = (faults.len() > KEPT).then(|| faults.pop_front());
        drop(faults);
        drop(oldest);
        fault
    }

    /// If a message tells of a Python player's fault, the exception behind it, if there was one.
    pub(crate) fn behind(&self, message: &str) -> Option<Option<PyErr>> {
        let mut faults = lock(&self.faults);
        let found = faults.iter().position(|(text, _)| message.contains(text))?;
        faults.remove(found).map(|(_, cause)| cause)
    }

    /// The exception with which a failed call ends.
    pub(crate) fn raise(&self, py: Python<'_>, error: Error) -> PyErr {
        self.take_fatal().unwrap_or_else(|| match (self.behind(&error.to_string()), error) {
            (Some(cause), error) => {
                let exception = StrategyError::new_err(error.to_string());
                exception.set_cause(py, cause);
                exception
            }
            (None, error) => exception(error),
        })
    }
}

/// The exception for an error in which no Python player had a part.
pub(crate) fn exception(error: Error) -> PyErr {
    match error {
        Error::BadInput(message) => value_error(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        error => ExperimentError::new_err(error.to_string()),
    }
}
