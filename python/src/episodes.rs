//! The games behind the Gymnasium environments. Observations are kept up to date a shot at a time.

use std::{mem, sync::Arc};

use gunnery::{Cell, GameBatch, Keys, Purpose, Stream};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::{dealer::Dealer, errors::value_error, gunner::idle_key, observation::Layout, view::show};

/// The most games side by side.
const MAX_GAMES: i64 = 1 << 20;

type Rows<'py> = Bound<'py, PyArray2<i8>>;
/// The rewards, and which episodes are terminated and truncated.
type Stepped<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

/// Solo games side by side. After a seed, the Nth to start has the fleet of game N of a run with that seed.
#[pyclass(module = "gunnery._native")]
pub(crate) struct Episodes {
    dealer: Py<Dealer>,
    layout: Layout,
    /// The cell of each action.
    cells: Vec<Cell>,
    games: GameBatch,
    keys: Keys,
    /// For the streams of the views that are handed out.
    shot_keys: Keys,
    next_game: u64,
    /// For each slot: its steps, repeated shots included, and whether its episode has ended.
    steps: Vec<u16>,
    has_ended: Vec<bool>,
    observations: Vec<i8>,
    masks: Vec<i8>,
}

impl Episodes {
    fn restart(&mut self, py: Python<'_>, slot: usize) -> PyResult<()> {
        self.next_game += 1;
        let fleet = self.dealer.get().deal(py, self.next_game - 1, &mut self.keys)?;
        if slot < self.games.len() {
            self.games.restart(slot, &fleet, idle_key());
        } else {
            self.games.push(&fleet, idle_key());
        }
        let (size, area) = (self.layout.len(), self.games.rules().board().area());
        self.layout.clear(&mut self.observations[slot * size..][..size]);
        self.masks[slot * area..][..area].fill(1);
        (self.steps[slot], self.has_ended[slot]) = (0, false);
        Ok(())
    }

    /// Fires at a cell on the board. A repeated shot changes nothing.
    #[inline(always)]
    fn fire(&mut self, slot: usize, action: usize) {
        if mem::take(&mut self.masks[slot * self.cells.len() + action]) == 0 {
            return;
        }
        let volley = self.games.fire(slot, self.cells[action]).expect("the mask holds the legal shots");
        let out = &mut self.observations[slot * self.layout.len()..][..self.layout.len()];
        let Some(volley) = volley else { return self.layout.call(out, action) };
        self.layout.hear(out, volley);
        if !volley.sunk().is_empty() {
            self.layout.deduce(out, self.games.views(), slot);
        }
    }

    /// A new array with a row for each game.
    fn copy_of<'py>(&self, py: Python<'py>, all: &[i8]) -> PyResult<Rows<'py>> {
        self.check_started()?;
        PyArray1::from_slice(py, all).reshape([self.games.len(), all.len() / self.games.len()])
    }

    fn check_started(&self) -> PyResult<()> {
        match self.games.len() == self.steps.len() {
            true => Ok(()),
            false => Err(value_error("no episode has begun: call reset first")),
        }
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(dealer: Py<Dealer>, games: i64, seed: u64) -> PyResult<Self> {
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(value_error(format!("num_envs is {games}: give from 1 to {MAX_GAMES}")));
        }
        let (rules, games) = (dealer.get().rules.clone(), games as usize);
        let layout = Layout::new(&rules);
        Ok(Self {
            dealer,
            cells: rules.board().cells().collect(),
            games: GameBatch::new(&rules),
            keys: Keys::new(seed, Purpose::Fleet(0), 0),
            shot_keys: Keys::new(seed, Purpose::Shots(0), 0),
            next_game: 0,
            steps: vec![0; games],
            has_ended: vec![false; games],
            observations: vec![0; games * layout.len()],
            masks: vec![0; games * rules.board().area()],
            layout,
        })
    }

    /// Starts an episode in every slot. Without a seed, they are the next games of the last one.
    fn reset(&mut self, py: Python<'_>, seed: Option<u64>) -> PyResult<()> {
        if let Some(seed) = seed {
            (self.keys, self.next_game) = (Keys::new(seed, Purpose::Fleet(0), 0), 0);
            self.shot_keys = Keys::new(seed, Purpose::Shots(0), 0);
        }
        (0..self.steps.len()).try_for_each(|slot| self.restart(py, slot))
    }

    /// Fires one shot in each slot. With `autoreset`, a slot whose episode has ended starts another instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'_, i64>,
        autoreset: bool,
    ) -> PyResult<Stepped<'py>> {
        self.check_started()?;
        let (actions, games, area) = (actions.to_vec()?, self.games.len(), self.games.rules().board().area());
        if actions.len() != games {
            return Err(value_error(format!("there are {} actions for {games} games", actions.len())));
        }
        let is_wild =
            |&(slot, action): &(usize, &i64)| !(0..area as i64).contains(action) && !self.has_ended[slot];
        if let Some((_, action)) = actions.iter().enumerate().find(is_wild) {
            return Err(value_error(format!("the action {action} is off the board: give 0 to {}", area - 1)));
        }
        let rewards = self.has_ended.iter().map(|&has_ended| if has_ended { 0.0 } else { -1.0 }).collect();
        for (slot, &action) in actions.iter().enumerate() {
            if !self.has_ended[slot] {
                self.fire(slot, action as usize);
                self.steps[slot] += 1;
                self.has_ended[slot] = self.games.is_over(slot) || usize::from(self.steps[slot]) >= 2 * area;
            } else if autoreset {
                self.restart(py, slot)?;
            }
        }
        let terminated: Vec<_> = (0..games).map(|slot| self.games.is_over(slot)).collect();
        let truncated = self.has_ended.iter().zip(&terminated).map(|(&ended, &won)| ended & !won).collect();
        Ok((
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, terminated),
            PyArray1::from_vec(py, truncated),
        ))
    }

    /// A new copy of the observations.
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        self.copy_of(py, &self.observations)
    }

    /// A new copy of the action masks.
    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        self.copy_of(py, &self.masks)
    }

    /// A copy of every game's view, with fresh random numbers.
    fn views<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.check_started()?;
        let mut views = self.games.views().clone();
        views.streams().iter_mut().for_each(|stream| *stream = Stream::new(self.shot_keys.next_key()));
        show(py, Arc::new(views.into()), true)
    }
}
