//! Bounds how deeply players may start experiments. Python's own limit comes only after the stack has overflowed.

use std::cell::Cell;

use pyo3::{exceptions::PyRecursionError, prelude::*};

const MAX_DEPTH: usize = 6;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Counts one call on this thread until it is dropped.
pub(crate) struct Nested {
    outer: usize,
}

impl Nested {
    pub(crate) fn enter() -> PyResult<Self> {
        let outer = depth();
        if outer >= MAX_DEPTH {
            return Err(PyRecursionError::new_err(format!(
                "experiments are nested {MAX_DEPTH} deep: a player seems to start one in which it plays itself"
            )));
        }
        DEPTH.set(outer + 1);
        Ok(Self { outer })
    }
}

impl Drop for Nested {
    fn drop(&mut self) {
        DEPTH.set(self.outer);
    }
}

/// The calls that this thread is inside.
pub(crate) fn depth() -> usize {
    DEPTH.get()
}

/// Says that this thread plays for a call of some depth.
pub(crate) fn inherit(depth: usize) {
    DEPTH.set(DEPTH.get().max(depth));
}
