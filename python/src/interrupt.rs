//! Long work that Ctrl-C can stop. Python hears signals only on its main thread, and only when asked.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use gunnery::{Cancel, Error, cancel};
use pyo3::{exceptions::PyKeyboardInterrupt, prelude::*, types::PyCFunction};

use crate::errors::{Exceptions, ExperimentError, exception};

/// How often signals are looked for.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Does some work on a thread of its own, without the GIL. At Ctrl-C, or when the experiment that this thread
/// plays for is stopped, the work's token is requested and it is left behind.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    Ok(interruptible_until(py, None, work)?.expect("there is no deadline"))
}

/// The same, with `None` if a deadline comes first.
pub(crate) fn interruptible_until<T: Send + 'static>(
    py: Python<'_>,
    deadline: Option<Instant>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<Option<T>> {
    let (token, (sender, receiver)) = (Cancel::new(), mpsc::channel());
    let own = token.clone();
    thread::Builder::new().stack_size(8 << 20).spawn(move || drop(sender.send(own.scope(work))))?;
    let done = py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(done) => return Ok(Some(done)),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(ExperimentError::new_err("the work panicked"));
                }
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            }
            if cancel::requested() {
                return Err(PyKeyboardInterrupt::new_err(()));
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(None);
            }
        }
    });
    token.request();
    done
}

/// Does some work on this thread, without the GIL. Ctrl-C requests the call's token, even while no Python runs,
/// and is then kept as the exception that ends the call. `relay` is the class `gunnery._signals.Relay`.
pub(crate) fn hearing_signals<T: Send>(
    relay: &Bound<'_, PyAny>,
    exceptions: &Exceptions,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (py, token) = (relay.py(), exceptions.cancel.clone());
    let request = PyCFunction::new_closure(py, None, None, move |_, _| token.request())?;
    let relay = relay.call1((request,))?;
    let done = py.detach(work);
    py.check_signals().unwrap_or_else(|exception| exceptions.stop_with(exception));
    relay.call_method0("close").map(drop).unwrap_or_else(|exception| exceptions.stop_with(exception));
    if exceptions.cancel.is_requested() {
        // A player may have swallowed the exception that the signal raised.
        exceptions.stop_with(PyKeyboardInterrupt::new_err(()));
    }
    Ok(done)
}

/// The work done and due, and the best so far.
type Progress = (u64, u64, Option<String>);

/// Does some work on this thread, without the GIL. The work tells `progress` how far it is, and hears back whether to
/// go on. Any exception that stopped it comes with what it found.
pub(crate) fn watched<T: Send>(
    py: Python<'_>,
    progress: &Py<PyAny>,
    work: impl FnOnce(&mut dyn FnMut(Progress) -> bool) -> Result<T, Error> + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let mut stop = None;
    let found = py.detach(|| {
        work(&mut |now| {
            let tell = |py: Python<'_>| py.check_signals().and_then(|()| progress.call1(py, now));
            stop = stop.take().or_else(|| Python::attach(tell).err());
            stop.is_none()
        })
    });
    match found {
        Ok(found) => Ok((found, stop)),
        Err(error) => Err(stop.unwrap_or_else(|| exception(error))),
    }
}
