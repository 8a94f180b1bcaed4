//! Turns what a strategy returned, scores or cells, into a shot for each game.

use gunnery::{Cell, Fault, ViewBatch};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{exceptions::PyValueError, intern, prelude::*, types::PyBytes};

use crate::{
    cells::{cell_at, read_cell},
    errors::Exceptions,
};

/// A fault, and the slot of its game.
pub(crate) type SlotFault = (usize, Fault);

/// Reads what one call of a strategy returned.
pub(crate) struct Choice<'a> {
    pub(crate) views: &'a mut ViewBatch,
    pub(crate) is_batched: bool,
    pub(crate) cells: &'a mut Vec<Cell>,
    /// `gunnery._choices.plain_choice`.
    pub(crate) plain_choice: &'a Py<PyAny>,
}

impl Choice<'_> {
    /// Adds a cell for each slot. The usual types are read here, and Python converts the others or says why not.
    pub(crate) fn read(mut self, value: &Bound<'_, PyAny>, exceptions: &Exceptions) -> Result<(), SlotFault> {
        let (py, board) = (value.py(), self.views.rules().board());
        let outcome = self.read_plain(value).map_or_else(
            || {
                let games = self.is_batched.then_some(self.views.len());
                let arguments = (value, games, board.rows(), board.columns());
                let plain = self.plain_choice.bind(py).call1(arguments)?;
                self.read_plain(&plain).ok_or_else(|| PyValueError::new_err("returned a cell off the board"))
            },
            Ok,
        );
        match outcome {
            Ok(read) => read.map_err(|(slot, fault)| (slot, exceptions.illegal(fault))),
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                Err((0, exceptions.illegal(Fault::Failed(error.value(py).to_string()))))
            }
            Err(error) => Err((0, exceptions.raised(py, error))),
        }
    }

    fn read_plain(&mut self, value: &Bound<'_, PyAny>) -> Option<Result<(), SlotFault>> {
        let board = self.views.rules().board();
        let Ok(array) = value.cast_exact::<PyUntypedArray>() else {
            let is_one_cell = !self.is_batched && !value.is_instance_of::<PyUntypedArray>();
            let cell = is_one_cell.then(|| read_cell(value, board))??;
            return Some(cell.map(|cell| self.cells.push(cell)).map_err(|fault| (0, fault)));
        };
        let shape = [self.views.len(), board.rows(), board.columns()];
        if !array.is_c_contiguous() {
            None
        } else if array.shape() == &shape[usize::from(!self.is_batched)..] {
            (self.scores::<f32>(value).or_else(|| self.flags(value)))
                .or_else(|| self.scores::<f64>(value))
                .or_else(|| self.scores::<i64>(value))
        } else if self.is_batched && array.shape() == &shape[..1] {
            let indices = value.cast::<PyArrayDyn<i64>>().ok()?.try_readonly().ok()?;
            Some(indices.as_slice().ok()?.iter().enumerate().try_for_each(|(slot, &index)| {
                cell_at(board, index).map(|cell| self.cells.push(cell)).map_err(|fault| (slot, fault))
            }))
        } else {
            None
        }
    }

    /// numpy takes any byte but 0 for true, and Rust only 1, so the array is read as bytes.
    fn flags(&mut self, value: &Bound<'_, PyAny>) -> Option<Result<(), SlotFault>> {
        let (py, array) = (value.py(), value.cast::<PyArrayDyn<bool>>().ok()?);
        let bytes = array.call_method0(intern!(py, "tobytes")).ok()?.cast_into::<PyBytes>().ok()?;
        let flags: Vec<_> = bytes.as_bytes().iter().map(|&byte| byte != 0).collect();
        Some(self.views.pick_flagged(&flags, self.cells))
    }

    fn scores<T: Element + Copy + PartialOrd>(
        &mut self,
        value: &Bound<'_, PyAny>,
    ) -> Option<Result<(), SlotFault>> {
        let scores = value.cast::<PyArrayDyn<T>>().ok()?.try_readonly().ok()?;
        Some(self.views.pick_best(scores.as_slice().ok()?, self.cells))
    }
}
