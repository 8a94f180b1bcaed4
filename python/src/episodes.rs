//! The games behind the Gymnasium environments. Observations are kept up to date a shot at a time.

use std::sync::Arc;

use gunnery::{GameBatch, Keys, Purpose, Stream};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::{
    cells::cell_at, dealer::Dealer, errors::value_error, gunner::idle_key, observation::Layout, view::show,
};

/// The most games side by side.
const MAX_GAMES: i64 = 1 << 20;

/// The observations and the action masks.
type Shown<'py> = (Bound<'py, PyArray2<i8>>, Bound<'py, PyArray2<i8>>);
/// The rewards, and which episodes are terminated and truncated.
type Stepped<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

/// Solo games side by side. After a seed, the Nth to start has the fleet of game N of a run with that seed.
#[pyclass(module = "gunnery._native")]
pub(crate) struct Episodes {
    dealer: Py<Dealer>,
    layout: Layout,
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
    #[inline]
    fn fire(&mut self, slot: usize, action: i64) {
        let (board, size) = (self.games.rules().board(), self.layout.len());
        let answered = self.games.history(slot).shots().len();
        if cell_at(board, action).and_then(|cell| self.games.fire(slot, cell)).is_err() {
            return;
        }
        self.masks[slot * board.area() + action as usize] = 0;
        let (out, history) = (&mut self.observations[slot * size..][..size], self.games.history(slot));
        match history.volleys().next_back().filter(|_| history.shots().len() > answered) {
            None => self.layout.call(out, action as usize),
            Some(volley) => {
                self.layout.hear(out, volley);
                if !volley.sunk().is_empty() {
                    self.layout.deduce(out, self.games.views(), slot);
                }
            }
        }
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
        let (mut rewards, mut terminated, mut truncated) =
            (vec![0.0; games], vec![false; games], vec![false; games]);
        for (slot, &action) in actions.iter().enumerate() {
            if !self.has_ended[slot] {
                self.fire(slot, action);
                self.steps[slot] += 1;
                rewards[slot] = -1.0;
            } else if autoreset {
                self.restart(py, slot)?;
            }
            terminated[slot] = self.games.is_over(slot);
            truncated[slot] = !terminated[slot] && usize::from(self.steps[slot]) >= 2 * area;
            self.has_ended[slot] = terminated[slot] || truncated[slot];
        }
        Ok((
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, terminated),
            PyArray1::from_vec(py, truncated),
        ))
    }

    /// New copies of the observations and the action masks.
    fn show<'py>(&self, py: Python<'py>) -> PyResult<Shown<'py>> {
        self.check_started()?;
        let rows = |all: &[i8]| {
            PyArray1::from_slice(py, all).reshape([self.games.len(), all.len() / self.games.len()])
        };
        Ok((rows(&self.observations)?, rows(&self.masks)?))
    }

    /// A copy of every game's view, with fresh random numbers.
    fn views<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.check_started()?;
        let mut views = self.games.views().clone();
        views.streams().iter_mut().for_each(|stream| *stream = Stream::new(self.shot_keys.next_key()));
        show(py, Arc::new(views.into()), true)
    }
}
