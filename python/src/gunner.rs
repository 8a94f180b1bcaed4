//! Strategies in Python, as the arena drives them. `gunnery._players` gives functions and classes one shape.

use std::{
    mem,
    sync::{Arc, Mutex},
};

use gunnery::{
    BatchGunner, Cell, Debrief, Fault, GameBatch, Gunner, History, Key, Rules, Stream, Turns, ViewBatch,
};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{
    cells::read_cells,
    choice::{Choice, SlotFault},
    configured::ConfiguredPlayer,
    errors::lock,
    history::PyDebrief,
    stream::PyStream,
    view::show,
};

/// A key for views that no game has begun in.
pub(crate) fn idle_key() -> Key {
    Key::new([0; 4])
}

/// A started shooter's methods. Those that it lacks are `None`.
#[derive(FromPyObject)]
struct Methods {
    shoot: Py<PyAny>,
    volley: Option<Py<PyAny>>,
    /// Converts the less usual things that `shoot` may return.
    plain_choice: Py<PyAny>,
    /// Seeds the shooter's own random generators for a match.
    reseed: Option<Py<PyAny>>,
    begin_game: Option<Py<PyAny>>,
    end_game: Option<Py<PyAny>>,
    scores: Option<Py<PyAny>>,
    estimated: Option<Py<PyAny>>,
}

/// One started shooter.
struct Shooter {
    player: Arc<ConfiguredPlayer>,
    methods: Methods,
    /// Stands in for the views while Python has them.
    spare: Option<ViewBatch>,
}

impl Shooter {
    fn start(player: &Arc<ConfiguredPlayer>) -> Result<Self, Fault> {
        Ok(Self { player: Arc::clone(player), methods: player.start()?, spare: None })
    }

    /// Lends the views to Python for one call. If Python keeps them, it keeps them as they are now.
    fn lend<'py>(
        &mut self,
        py: Python<'py>,
        views: &mut ViewBatch,
        call: impl FnOnce(&Methods, Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let spare = self.spare.take().unwrap_or_else(|| ViewBatch::new(views.rules()));
        let lent = Arc::new(Mutex::new(mem::replace(views, spare)));
        let returned =
            show(py, Arc::clone(&lent), self.player.is_batched).and_then(|it| call(&self.methods, it));
        let back = match Arc::try_unwrap(lent) {
            Ok(lent) => lent.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()),
            Err(kept) => lock(&kept).clone(),
        };
        self.spare = Some(mem::replace(views, back));
        returned
    }

    fn ask<'py>(&mut self, py: Python<'py>, views: &mut ViewBatch) -> Result<Bound<'py, PyAny>, Fault> {
        let returned = self.lend(py, views, |methods, views| methods.shoot.bind(py).call1((views,)));
        returned.map_err(|error| self.player.exceptions.raised(py, error))
    }

    /// Adds a legal shot for each slot, from what `shoot` returned.
    fn read(
        &self,
        returned: &Bound<'_, PyAny>,
        views: &mut ViewBatch,
        cells: &mut Vec<Cell>,
    ) -> Result<(), SlotFault> {
        let (ConfiguredPlayer { is_batched, exceptions, .. }, earlier) = (&*self.player, cells.len());
        let plain_choice = &self.methods.plain_choice;
        Choice { views, is_batched: *is_batched, cells, plain_choice }.read(returned, exceptions)?;
        // The referee would refuse these too, but could not tell that Python is to blame.
        let mut shots = cells[earlier..].iter().enumerate();
        shots.try_for_each(|(slot, &cell)| {
            views.check(slot, cell).map_err(|fault| (slot, exceptions.illegal(fault)))
        })
    }
}

/// Plays one game at a time.
pub(crate) struct PyGunner {
    shooter: Shooter,
    view: ViewBatch,
    /// The volleys that the view has taken in.
    heard: usize,
    has_played: bool,
    /// What `shoot` returned when it was asked for its scores. It then serves for the shot.
    early_choice: Option<Result<Py<PyAny>, Fault>>,
}

impl PyGunner {
    pub(crate) fn start(player: &Arc<ConfiguredPlayer>, rules: &Rules) -> Result<Self, Fault> {
        let mut view = ViewBatch::new(rules);
        view.push(idle_key());
        Ok(Self { shooter: Shooter::start(player)?, view, heard: 0, has_played: false, early_choice: None })
    }

    fn catch_up(&mut self, history: &History) {
        self.early_choice.take_if(|_| self.heard < history.volleys().len());
        history.volleys_from(self.heard).for_each(|volley| self.view.hear(0, volley));
        self.heard = self.heard.max(history.volleys().len());
    }

    /// The scores that `shoot` returns, if it returns scores. A second call could change its play, so there is none.
    fn scores_of_shoot(&mut self, py: Python<'_>) -> Option<Vec<f64>> {
        if self.shooter.methods.volley.is_some() && self.view.rules().turns() == Turns::Salvo {
            return None;
        }
        let ask = || self.shooter.ask(py, &mut self.view).map(Bound::unbind);
        let returned = self.early_choice.get_or_insert_with(ask).as_ref().ok()?.bind(py);
        let (board, games) = (self.view.rules().board(), self.shooter.player.is_batched.then_some(1));
        let plain = self.shooter.methods.plain_choice.bind(py).call1((
            returned,
            games,
            board.rows(),
            board.columns(),
        ));
        let scores = plain.ok()?.cast_into::<PyUntypedArray>().ok().filter(|array| array.ndim() > 1)?;
        scores.call_method0("ravel").and_then(|flat| flat.call_method0("tolist")?.extract()).ok()
    }

    /// The whole volley, if the shooter has a method for it and does not decline.
    fn volley(&mut self, py: Python<'_>, size: usize) -> Result<Option<Vec<Cell>>, Fault> {
        let Some(volley) = self.shooter.methods.volley.as_ref().map(|it| it.bind(py).clone()) else {
            return Ok(None);
        };
        let returned = self.shooter.lend(py, &mut self.view, |_, view| volley.call1((view, size)));
        let exceptions = &self.shooter.player.exceptions;
        let returned = returned.map_err(|error| exceptions.raised(py, error))?;
        let mut read = || {
            let cells = read_cells(&returned, self.view.rules().board())?;
            if cells.len() != size {
                return Err(Fault::Miscounted { found: cells.len(), wanted: size });
            }
            cells.iter().try_for_each(|&cell| self.view.call(0, cell)).map(|()| cells)
        };
        (!returned.is_none()).then(|| read().map_err(|fault| exceptions.illegal(fault))).transpose()
    }
}

impl Gunner for PyGunner {
    fn begin_match(&mut self) -> Result<(), Fault> {
        if mem::take(&mut self.has_played) && self.shooter.player.remembers {
            self.shooter = Shooter::start(&self.shooter.player)?;
        }
        Ok(())
    }

    fn begin_game(&mut self, key: Key) -> Result<(), Fault> {
        self.view.restart(0, key);
        (self.heard, self.early_choice) = (0, None);
        let Shooter { player, methods, .. } = &self.shooter;
        if !mem::replace(&mut self.has_played, true) {
            player.exceptions.call(&methods.reseed, || (PyStream::own(Stream::new(key)),))?;
        }
        player.exceptions.call(&methods.begin_game, || ())
    }

    fn aim(&mut self, history: &History, size: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        self.catch_up(history);
        Python::attach(|py| {
            if let Some(volley) = (size > 1).then(|| self.volley(py, size)).transpose()?.flatten() {
                cells.extend(volley);
            }
            while cells.len() < size {
                if let Some(&called) = cells.last() {
                    self.view.call(0, called)?;
                }
                let returned = match self.early_choice.take() {
                    Some(choice) => choice?.into_bound(py),
                    None => self.shooter.ask(py, &mut self.view)?,
                };
                self.shooter.read(&returned, &mut self.view, cells).map_err(|(_, fault)| fault)?;
            }
            Ok(())
        })
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        let Shooter { player, methods, .. } = &self.shooter;
        player.exceptions.call(&methods.end_game, || (PyDebrief::new(debrief, self.view.rules()),))
    }

    fn scores(&mut self, history: &History) -> Option<Vec<f64>> {
        self.catch_up(history);
        if self.shooter.methods.scores.is_none() {
            return Python::attach(|py| self.scores_of_shoot(py));
        }
        // A copy of the stream, since asking must not change the play.
        let mut view = self.view.clone();
        let scores = Python::attach(|py| {
            let method = self.shooter.methods.scores.as_ref()?.bind(py).clone();
            self.shooter.lend(py, &mut view, |_, view| method.call1((view,))).ok()?.extract::<Vec<f64>>().ok()
        });
        scores.filter(|scores| scores.len() == view.rules().board().area())
    }

    fn estimated(&self) -> bool {
        let ask = |method: &Py<PyAny>| Python::attach(|py| method.bind(py).call0()?.is_truthy());
        self.shooter.methods.estimated.as_ref().is_some_and(|method| ask(method).unwrap_or(false))
    }
}

/// Plays many games at once.
pub(crate) struct PyBatchGunner {
    shooter: Shooter,
    batch_size: usize,
}

impl PyBatchGunner {
    pub(crate) fn start(player: &Arc<ConfiguredPlayer>, batch_size: usize) -> Result<Self, Fault> {
        Ok(Self { shooter: Shooter::start(player)?, batch_size })
    }

    /// The first game that raises an exception when it is the only one in its batch.
    fn find_culprit(&mut self, py: Python<'_>, views: &ViewBatch) -> Option<SlotFault> {
        (0..views.len()).find_map(|slot| Some((slot, self.shooter.ask(py, &mut views.only(slot)).err()?)))
    }
}

impl BatchGunner for PyBatchGunner {
    fn batch_size(&self) -> usize {
        self.batch_size
    }

    fn aim(&mut self, games: &mut GameBatch, cells: &mut Vec<Cell>) -> Result<(), SlotFault> {
        let views = games.views_mut();
        let streams = views.streams().to_vec();
        let Shooter { player, methods, .. } = &mut self.shooter;
        let first_stream = || (PyStream::own(streams[0].clone()),);
        player.exceptions.call(&methods.reseed.take(), first_stream).map_err(|fault| (0, fault))?;
        Python::attach(|py| match self.shooter.ask(py, views) {
            Ok(returned) => self.shooter.read(&returned, views, cells),
            Err(fault) if fault == Fault::Interrupted || views.len() == 1 => Err((0, fault)),
            Err(fault) => {
                views.streams().clone_from_slice(&streams);
                Err(self.find_culprit(py, views).unwrap_or((0, fault)))
            }
        })
    }
}
