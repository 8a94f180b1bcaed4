//! Long work that Ctrl-C can stop. Python hears signals only on its main thread, and only when asked.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use gunnery::Cancel;
use pyo3::prelude::*;

use crate::errors::ExperimentError;

/// How often signals are looked for.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Does some work on a thread of its own, without the GIL. At Ctrl-C the work is asked to stop, and left behind.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Cancel) -> T + Send + 'static,
) -> PyResult<T> {
    let (cancel, (sender, receiver)) = (Cancel::new(), mpsc::channel());
    let token = cancel.clone();
    thread::Builder::new().stack_size(8 << 20).spawn(move || drop(sender.send(work(&token))))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(done) => return Ok(done),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(ExperimentError::new_err("the work panicked"));
                }
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.request())?;
                }
            }
        }
    })
}
