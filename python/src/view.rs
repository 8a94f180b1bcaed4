//! `View` and `Views`: what a shooter knows, as arrays. Each array is new, so a strategy may keep or change it.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use gunnery::{Board, History, Layer, Rules, ViewBatch};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::{exceptions::PyIndexError, prelude::*, types::PyTuple};

use crate::{
    boards::Picture,
    errors::{lock, value_error},
    history::{PyShot, shots},
    odds::Odds,
    rules::{PyRules, lengths},
    saved_view::SavedView,
    shared_views::SharedViews,
    stream::PyStream,
};

type Array<'py, T> = PyResult<Bound<'py, PyArrayDyn<T>>>;

/// A new array, which a function fills.
pub(crate) fn new_array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]),
) -> Array<'py, T> {
    let array = PyArrayDyn::zeros(py, shape, false);
    fill(array.readwrite().as_slice_mut()?);
    Ok(array)
}

/// What `View` and `Views` have in common.
#[pyclass(module = "gunnery._native", frozen, subclass)]
pub(crate) struct Positions {
    pub(crate) views: SharedViews,
    board: Board,
    /// The length of the arrays' first axis, which those of a `View` lack.
    pub(crate) games: Option<usize>,
}

/// One position. Arrays have the shape (rows, columns).
#[pyclass(module = "gunnery", frozen, extends = Positions)]
pub(crate) struct View;

/// Many positions. Arrays have the shape (games, rows, columns).
#[pyclass(module = "gunnery", frozen, extends = Positions, sequence)]
pub(crate) struct Views;

/// Makes a `Views`, or else a `View` of the one slot.
pub(crate) fn show(py: Python<'_>, views: SharedViews, is_batched: bool) -> PyResult<Bound<'_, PyAny>> {
    let (board, games) = {
        let views = lock(&views);
        (views.rules().board(), is_batched.then_some(views.len()))
    };
    let positions = PyClassInitializer::from(Positions { views, board, games });
    Ok(match is_batched {
        true => Bound::new(py, positions.add_subclass(Views))?.into_any(),
        false => Bound::new(py, positions.add_subclass(View))?.into_any(),
    })
}

impl Positions {
    fn boards<'py, T: Element>(
        &self,
        py: Python<'py>,
        fill: impl FnOnce(&mut ViewBatch, &mut [T]),
    ) -> Array<'py, T> {
        let shape = [self.games.unwrap_or(1), self.board.rows(), self.board.columns()];
        new_array(py, &shape[usize::from(self.games.is_none())..], |out| fill(&mut lock(&self.views), out))
    }

    fn layer<'py>(&self, py: Python<'py>, layer: Layer) -> Array<'py, bool> {
        self.boards(py, |views, out| views.write_layers(&[layer], out))
    }

    /// One kind of each game's odds. Games with the same answers are counted once.
    fn chances<'py>(&self, py: Python<'py>, kind: fn(Odds) -> Vec<f64>) -> Array<'py, f64> {
        let (rules, mut odds) = (self.engine_rules(), Vec::new());
        let mut known = HashMap::<History, Vec<f64>>::new();
        for slot in 0..self.games.unwrap_or(1) {
            let history = lock(&self.views).history(slot);
            let own = match known.entry(history) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    py.check_signals()?;
                    let own = py.detach(|| Odds::after(&rules, entry.key())).map_err(value_error)?;
                    entry.insert(kind(own))
                }
            };
            odds.extend_from_slice(own);
        }
        self.boards(py, |_, out| out.copy_from_slice(&odds))
    }

    pub(crate) fn engine_rules(&self) -> Rules {
        lock(&self.views).rules().clone()
    }

    fn shots(&self, slot: usize) -> Vec<PyShot> {
        let views = lock(&self.views);
        shots(&views.history(slot), views.rules())
    }
}

#[pymethods]
impl Positions {
    /// The legal shots: cells that are not blocked, fired at or pending.
    #[getter]
    fn untried<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::Untried)
    }

    #[getter]
    fn hits<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::Hits)
    }

    #[getter]
    fn misses<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::Misses)
    }

    /// The hits not known to belong to a sunk ship.
    #[getter]
    fn open_hits<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::OpenHits)
    }

    /// The cells already called in this Salvo volley, and not yet answered.
    #[getter]
    fn pending<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::Pending)
    }

    /// The untried cells that may hold a ship afloat: not known to be water, or part of a wreck.
    #[getter]
    fn unknown<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::Unknown)
    }

    /// The cells that hold no ship and cannot be fired at.
    #[getter]
    fn blocked<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::Blocked)
    }

    /// The cells of the wrecks that were shown.
    #[getter]
    fn wrecks<'py>(&self, py: Python<'py>) -> Array<'py, bool> {
        self.layer(py, Layer::Wrecks)
    }

    #[getter]
    fn rules(&self) -> PyRules {
        lock(&self.views).rules().into()
    }

    /// The distinct numbers of cells of the ships in the rules.
    #[getter]
    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        lengths(py, &self.engine_rules())
    }

    /// For each cell, the places left to a ship of `n` cells that cover it and at least `hits` open hits.
    /// Each shape of so many cells adds its own.
    #[pyo3(signature = (n, hits=0))]
    fn cover<'py>(&self, py: Python<'py>, n: i64, hits: i64) -> Array<'py, f32> {
        if n < 1 || hits < 0 {
            return Err(value_error(format!(
                "cover({n}, hits={hits}): give a length from 1, and hits from 0"
            )));
        }
        let has_places = hits <= n && n as usize <= self.board.area();
        self.boards(py, |views, out| {
            if has_places {
                views.write_cover(n as usize, hits as usize, out);
            }
        })
    }

    /// A uniform number from 0 up to 1 for each cell, from that game's own stream.
    fn random<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.boards(py, ViewBatch::write_random)
    }

    /// The chance of a ship on each cell, were the fleet uniform. It is estimated where counting would take too long.
    fn odds<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.chances(py, |odds| odds.ships)
    }

    /// The same for a ship's head.
    fn head_odds<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.chances(py, |odds| odds.heads)
    }

    #[staticmethod]
    fn _restore<'py>(
        py: Python<'py>,
        rules: &PyRules,
        saved: Vec<SavedView>,
        is_batched: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut views = ViewBatch::new(&rules.rules);
        saved.into_iter().try_for_each(|view| view.restore(&mut views))?;
        show(py, Arc::new(views.into()), is_batched)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let own = this.get();
        let saved = |slot| SavedView::of(&mut lock(&own.views), slot);
        let saved: Vec<_> = (0..own.games.unwrap_or(1)).map(saved).collect();
        let restore = this.get_type().getattr("_restore")?;
        (restore, (own.rules(), saved, own.games.is_some())).into_pyobject(this.py())
    }
}

#[pymethods]
impl View {
    /// The answers so far, in order.
    #[getter]
    fn history(this: &Bound<'_, Self>) -> Vec<PyShot> {
        this.as_super().get().shots(0)
    }

    /// This game's own random numbers.
    #[getter]
    fn stream(this: &Bound<'_, Self>) -> PyStream {
        PyStream::of_view(Arc::clone(&this.as_super().get().views))
    }

    /// How many ships of `n` cells may be afloat.
    fn afloat(this: &Bound<'_, Self>, n: usize) -> usize {
        let mut ships = [0];
        lock(&this.as_super().get().views).write_afloat(n, &mut ships);
        ships[0]
    }

    fn __repr__(this: &Bound<'_, Self>) -> String {
        Picture::of_view(this).text()
    }

    fn _repr_html_(this: &Bound<'_, Self>) -> String {
        Picture::of_view(this).html().into_string()
    }
}

#[pymethods]
impl Views {
    /// Each game's answers so far, in order.
    #[getter]
    fn history(this: &Bound<'_, Self>) -> Vec<Vec<PyShot>> {
        (0..Self::__len__(this)).map(|slot| this.as_super().get().shots(slot)).collect()
    }

    /// For each game, how many ships of `n` cells may be afloat. It is `float32`, like `cover`.
    fn afloat<'py>(this: &Bound<'py, Self>, n: usize) -> Bound<'py, PyArray1<f32>> {
        let mut ships = vec![0.0; Self::__len__(this)];
        lock(&this.as_super().get().views).write_afloat(n, &mut ships);
        PyArray1::from_vec(this.py(), ships)
    }

    fn __len__(this: &Bound<'_, Self>) -> usize {
        this.as_super().get().games.unwrap_or(1)
    }

    /// A copy of one game's view.
    fn __getitem__<'py>(this: &Bound<'py, Self>, index: isize) -> PyResult<Bound<'py, PyAny>> {
        let games = Self::__len__(this) as isize;
        if !(-games..games).contains(&index) {
            return Err(PyIndexError::new_err(format!("there is no game {index} among {games}")));
        }
        let view = lock(&this.as_super().get().views).only(index.rem_euclid(games) as usize);
        show(this.py(), Arc::new(view.into()), false)
    }

    fn __repr__(this: &Bound<'_, Self>) -> String {
        format!("<Views of {} games>", Self::__len__(this))
    }
}
