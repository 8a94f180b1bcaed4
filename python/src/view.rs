//! `View` and `Views`: what a shooter knows, as arrays. Each array is new, so a strategy may keep or change it.

use std::{sync::Arc, time::Instant};

use gunnery::{Board, Layer, NamedPrior, OddsOf, Rules, ViewBatch, WhichShips};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyIndexError, PyTypeError},
    prelude::*,
    types::{PyString, PyTuple},
};

use crate::{
    boards::Picture,
    cells::shown,
    errors::{lock, value_error},
    history::{PyShot, shots},
    interrupt::POLL_INTERVAL,
    position,
    rules::{PyRules, lengths},
    saved_view::SavedView,
    shared_views::SharedViews,
    stream::PyStream,
};

pub(crate) type Array<'py, T> = PyResult<Bound<'py, PyArrayDyn<T>>>;

/// The games whose odds are worked out between two looks at the clock.
const GAMES_A_STEP: usize = 16;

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
    pub(crate) board: Board,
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
        let shape = [self.len(), self.board.rows(), self.board.columns()];
        new_array(py, &shape[usize::from(self.games.is_none())..], |out| fill(&mut lock(&self.views), out))
    }

    fn layer<'py>(&self, py: Python<'py>, layer: Layer) -> Array<'py, bool> {
        self.boards(py, |views, out| views.write_layers(&[layer], out))
    }

    fn chances<'py>(&self, py: Python<'py>, of: OddsOf) -> Array<'py, f64> {
        let array = self.boards(py, |_, _| {})?;
        let (mut out, area) = (array.readwrite(), self.board.area());
        let steps = (0..).step_by(GAMES_A_STEP).zip(out.as_slice_mut()?.chunks_mut(GAMES_A_STEP * area));
        self.without_gil(py, steps, |views, (first, out)| {
            views.write_odds(first..first + out.len() / area, of, out).map_err(value_error)
        })?;
        Ok(array)
    }

    /// Takes some steps without the GIL. Ctrl-C is heard between them.
    pub(crate) fn without_gil<S>(
        &self,
        py: Python<'_>,
        mut steps: impl Iterator<Item = S> + Send,
        mut take: impl FnMut(&mut ViewBatch, S) -> PyResult<()> + Send,
    ) -> PyResult<()> {
        loop {
            let is_done = py.detach(|| {
                let (mut views, began) = (lock(&self.views), Instant::now());
                for step in steps.by_ref() {
                    take(&mut views, step)?;
                    if began.elapsed() > POLL_INTERVAL {
                        return Ok(false);
                    }
                }
                PyResult::Ok(true)
            })?;
            if is_done {
                return Ok(());
            }
            py.check_signals()?;
        }
    }

    /// The number of games, which is 1 for a `View`.
    pub(crate) fn len(&self) -> usize {
        self.games.unwrap_or(1)
    }

    /// A value for each game: a list of them for `Views`, and the one for a `View`.
    pub(crate) fn for_each_game<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        value: impl FnMut(usize) -> PyResult<T>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut values = (0..self.len()).map(value).collect::<PyResult<Vec<_>>>()?;
        if self.games.is_some() {
            values.into_bound_py_any(py)
        } else {
            values.remove(0).into_bound_py_any(py)
        }
    }

    /// A loop over `range(6)` may ask for the ships of no cells, of which none is afloat.
    fn write_afloat<T: From<u8>>(&self, ship: &Bound<'_, PyAny>, out: &mut [T]) -> PyResult<()> {
        let ships = ship.extract().map(WhichShips::Length).or_else(|_| self.which(ship))?;
        lock(&self.views).write_afloat(ships, out);
        Ok(())
    }

    /// Reads a ship's name, or its number of cells.
    fn which(&self, ship: &Bound<'_, PyAny>) -> PyResult<WhichShips> {
        if let Ok(name) = ship.cast::<PyString>() {
            let name = name.to_string_lossy();
            return WhichShips::named(&name, lock(&self.views).rules()).map_err(value_error);
        }
        match ship.extract::<i64>() {
            Ok(length @ 1..) => Ok(WhichShips::Length(length as usize)),
            Ok(length) => {
                Err(value_error(format!("no ship has {length} cells: give a length from 1, or a name")))
            }
            Err(_) => {
                Err(PyTypeError::new_err(format!("a ship is a length or a name, and not {}", shown(ship))))
            }
        }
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

    /// For each cell, the places left to a ship that cover it and at least `hits` open hits.
    /// `n` is a name or a number of cells. Each shape of so many cells adds its own.
    #[pyo3(signature = (n, hits=0))]
    fn cover<'py>(&self, n: &Bound<'py, PyAny>, hits: i64) -> Array<'py, f32> {
        let ships = self.which(n)?;
        let hits = usize::try_from(hits)
            .map_err(|_| value_error(format!("hits is {hits}: give a number from 0")))?;
        self.boards(n.py(), |views, out| {
            if hits <= ships.length() && ships.length() <= self.board.area() {
                views.write_cover(ships, hits, out);
            }
        })
    }

    /// The places that `cover` counts, as a Boolean array of shape (places, rows, columns). A batch has a list of them.
    fn places<'py>(&self, ship: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, board, ships) = (ship.py(), self.board, self.which(ship)?);
        self.for_each_game(py, |slot| {
            let places = if ships.length() <= board.area() {
                lock(&self.views).places(slot, ships)
            } else {
                Vec::new()
            };
            new_array(py, &[places.len(), board.rows(), board.columns()], |out| {
                for (place, out) in places.iter().zip(out.chunks_exact_mut(board.area())) {
                    place.cells().for_each(|cell| out[board.index(cell)] = true);
                }
            })
        })
    }

    /// The answers so far, as `--shots` and `position` read them. A batch has a list.
    #[getter(shots)]
    fn shots_as_text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.for_each_game(py, |slot| Ok(lock(&self.views).shots(slot)))
    }

    /// The rules, the board and the answers in plain words. A batch has a list.
    fn text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.for_each_game(py, |slot| Ok(lock(&self.views).text(slot)))
    }

    /// A new view, after an answer such as `"miss"` or `"sunk:Destroyer"` at a cell, or after a volley's at its cells.
    /// A batch takes one of each for all its games, or a list with one for each.
    fn after<'py>(
        &self,
        cell: &Bound<'py, PyAny>,
        answer: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        position::after(self, cell, answer)
    }

    /// The chance of each answer that a cell, or a volley's cells, may get. A batch has a list of such dicts.
    fn outcomes<'py>(&self, cell: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        position::outcomes(self, cell)
    }

    /// Fleets that give the answers, of shape (count, rows, columns): 0 for water, and k + 1 for the rules' ship k.
    /// They come from the game's own stream, and are exactly uniform unless an `InexactWarning` says otherwise.
    #[pyo3(signature = (count=1))]
    fn sample<'py>(&self, py: Python<'py>, count: i64) -> Array<'py, i8> {
        position::sample(self, py, count)
    }

    /// A uniform number from 0 up to 1 for each cell, from that game's own stream.
    fn random<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.boards(py, ViewBatch::write_random)
    }

    /// The chance of a ship on each cell, were the fleet uniform or from the prior of `position`.
    /// It is estimated where counting would take too long.
    /// `ship` narrows it to the ships of one name or number of cells.
    #[pyo3(signature = (ship=None))]
    fn odds<'py>(&self, py: Python<'py>, ship: Option<&Bound<'py, PyAny>>) -> Array<'py, f64> {
        self.chances(py, ship.map(|ship| self.which(ship)).transpose()?.map_or(OddsOf::Ships, OddsOf::Only))
    }

    /// The same for a ship's head.
    fn head_odds<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.chances(py, OddsOf::Heads)
    }

    #[staticmethod]
    #[pyo3(signature = (rules, saved, is_batched, prior=None))]
    fn _restore<'py>(
        py: Python<'py>,
        rules: &PyRules,
        saved: Vec<SavedView>,
        is_batched: bool,
        prior: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let prior =
            prior.map(|text| NamedPrior::from_text(text, &rules.rules)).transpose().map_err(value_error)?;
        let mut views =
            prior.map_or_else(|| ViewBatch::new(&rules.rules), |it| ViewBatch::expecting(&it.prior));
        saved.into_iter().try_for_each(|view| view.restore(&mut views))?;
        show(py, Arc::new(views.into()), is_batched)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let own = this.get();
        let saved = |slot| SavedView::of(&mut lock(&own.views), slot);
        let saved: Vec<_> = (0..own.len()).map(saved).collect();
        let restore = this.get_type().getattr("_restore")?;
        let prior = lock(&own.views)
            .prior()
            .cloned()
            .map(|prior| NamedPrior { prior, about: String::new() }.to_text());
        (restore, (own.rules(), saved, own.games.is_some(), prior)).into_pyobject(this.py())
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

    /// How many ships of a name, or of `n` cells, may be afloat.
    fn afloat(this: &Bound<'_, Self>, n: &Bound<'_, PyAny>) -> PyResult<usize> {
        let mut ships = [0];
        this.as_super().get().write_afloat(n, &mut ships)?;
        Ok(ships[0])
    }

    fn __repr__(this: &Bound<'_, Self>) -> String {
        lock(&this.as_super().get().views).grid(0)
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

    /// For each game, how many ships of a name, or of `n` cells, may be afloat. It is `float32`, like `cover`.
    fn afloat<'py>(this: &Bound<'py, Self>, n: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let mut ships = vec![0.0; Self::__len__(this)];
        this.as_super().get().write_afloat(n, &mut ships)?;
        Ok(PyArray1::from_vec(this.py(), ships))
    }

    fn __len__(this: &Bound<'_, Self>) -> usize {
        this.as_super().get().len()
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
