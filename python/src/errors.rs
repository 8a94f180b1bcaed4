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

use crate::wording::PythonWording;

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

/// A fault, and the exception behind it if there was one.
type KeptFault = (Fault, Option<PyErr>);

/// Keeps the exceptions of one call while they pass through Rust as faults. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Exceptions {
    /// Requested once an exception is kept that must end the call.
    pub(crate) cancel: Cancel,
    pub(crate) wording: PythonWording,
    fatal: Arc<Mutex<Option<PyErr>>>,
    faults: Arc<Mutex<VecDeque<KeptFault>>>,
}

impl Exceptions {
    pub(crate) fn new(wording: PythonWording) -> Self {
        Self { wording, ..Self::default() }
    }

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
        faults.push_back((fault.clone(), cause));
        // Dropping an exception can run Python code, which must not happen under the lock.
        let oldest = (faults.len() > KEPT).then(|| faults.pop_front());
        drop(faults);
        drop(oldest);
        fault
    }

    /// If a fault of a Python player's is the one meant, the exception behind it, if there was one.
    fn behind(&self, is_meant: impl Fn(&Fault) -> bool) -> Option<Option<PyErr>> {
        let mut faults = lock(&self.faults);
        let found = faults.iter().position(|(fault, _)| is_meant(fault))?;
        faults.remove(found).map(|(_, cause)| cause)
    }

    /// The same where there is only a message, as from the command line or a bot's server.
    pub(crate) fn behind_message(&self, message: &str) -> Option<Option<PyErr>> {
        self.behind(|fault| message.contains(&fault.to_string()))
    }

    /// The exception with which a failed call ends.
    pub(crate) fn raise(&self, py: Python<'_>, error: Error) -> PyErr {
        if let Some(fatal) = self.take_fatal() {
            return fatal;
        }
        let message = error.message().worded(&self.wording);
        let cause = match &error {
            Error::Fault(report) => self.behind(|fault| *fault == report.fault.fault),
            _ => self.behind_message(&message),
        };
        let Some(cause) = cause else { return with_message(&error, message) };
        let exception = StrategyError::new_err(message);
        exception.set_cause(py, cause);
        exception
    }
}

/// The exception for an error in which no player had a part.
pub(crate) fn exception(error: Error) -> PyErr {
    with_message(&error, error.message().worded(&PythonWording::default()))
}

fn with_message(error: &Error, message: String) -> PyErr {
    match error {
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ if error.is_refusal() => value_error(message),
        _ => ExperimentError::new_err(message),
    }
}
