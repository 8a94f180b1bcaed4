//! `Stream`.

use std::sync::Mutex;

use gunnery::{Key, Keys, Purpose, Stream};
use numpy::{AllowTypeChange, PyArrayLike2};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    errors::{lock, value_error},
    shared_views::SharedViews,
};

/// One player's random numbers for one game. Games repeat only if every random choice comes from here.
#[pyclass(name = "Stream", module = "gunnery", frozen)]
pub(crate) struct PyStream(Source);

enum Source {
    Own(Mutex<Stream>),
    /// That of a view's one game, which also breaks its ties.
    View(SharedViews),
}

impl PyStream {
    pub(crate) fn own(stream: Stream) -> Self {
        Self(Source::Own(Mutex::new(stream)))
    }

    pub(crate) fn of_view(view: SharedViews) -> Self {
        Self(Source::View(view))
    }

    pub(crate) fn draw<T>(&self, draw: impl FnOnce(&mut Stream) -> T) -> T {
        match &self.0 {
            Source::Own(stream) => draw(&mut lock(stream)),
            Source::View(view) => draw(lock(view).stream(0)),
        }
    }
}

#[pymethods]
impl PyStream {
    #[new]
    fn new(seed: u64) -> Self {
        Self::own(Stream::new(Keys::new(seed, Purpose::Shots(0), 0).next_key()))
    }

    /// A whole number from 0 up to but not including `bound`.
    fn below(&self, bound: i64) -> PyResult<usize> {
        if !(1..=u32::MAX.into()).contains(&bound) {
            return Err(value_error(format!("the bound is {bound}: give one from 1 to 2**32 - 1")));
        }
        Ok(self.draw(|stream| stream.below(bound as usize)))
    }

    /// A number from 0 up to but not including 1.
    fn fraction(&self) -> f64 {
        self.draw(Stream::fraction)
    }

    /// 32 random bits.
    fn next_u32(&self) -> u32 {
        self.draw(Stream::next_u32)
    }

    /// 64 random bits, which can seed another generator.
    fn next_u64(&self) -> u64 {
        self.draw(Stream::next_u64)
    }

    /// The row and column of a random cell among those that are true.
    fn pick(&self, cells: PyArrayLike2<'_, bool, AllowTypeChange>) -> PyResult<(usize, usize)> {
        let cells = cells.as_array();
        let cells: Vec<_> = cells.indexed_iter().filter_map(|(cell, &is_in)| is_in.then_some(cell)).collect();
        if cells.is_empty() {
            return Err(value_error("cannot pick a cell from an empty set"));
        }
        Ok(cells[self.below(cells.len() as i64)?])
    }

    #[staticmethod]
    fn _restore(words: [u32; 4]) -> Self {
        Self::own(Stream::new(Key::new(words)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("_restore")?, (self.draw(|stream| stream.words()),)).into_pyobject(py)
    }
}
