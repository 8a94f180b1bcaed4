//! The games behind the Gymnasium environments. Observations are kept up to date a shot at a time.

use std::{mem, sync::Arc};

use gunnery::{Cell, Fleet, Keys, Purpose, Rules, Stream};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::{prelude::*, types::PyTuple};

use crate::{
    cells::read_fleet,
    dealer::{Deal, Dealer},
    episode_games::{Games, SavedDefence},
    errors::value_error,
    observation::Layout,
    opponent::Opponent,
    view::show,
};

/// The most games side by side.
const MAX_GAMES: i64 = 1 << 20;

type Rows<'py> = Bound<'py, PyArray2<i8>>;
/// The rewards, and which episodes are terminated and truncated.
type Stepped<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

/// A seed, and the number of its next game.
type Cursor = (u64, u64);
/// The series, the views handed out, each slot's fleet, shots and steps, and the other half of each duel.
type State = (Vec<Cursor>, u64, Vec<(String, Vec<usize>, u16)>, Vec<SavedDefence>);

/// Games side by side. After a seed, the Nth to start has the fleet of game N of a run with that seed.
#[pyclass(module = "gunnery._native")]
pub(crate) struct Episodes {
    dealer: Py<Dealer>,
    layout: Layout,
    /// The cell of each action.
    cells: Vec<Cell>,
    /// The action mask before the first shot.
    open: Vec<i8>,
    /// The steps after which the caller wants an episode truncated.
    max_steps: Option<u64>,
    /// The steps at which any episode ends.
    stalling_steps: u16,
    games: Games,
    /// Where the next fleets come from: one series for all slots, or one for each. There is none before a reset.
    #[pyo3(get)]
    series: Vec<Cursor>,
    /// The keys from some game on, which spare a series the cost of starting them for each game.
    keys: (Cursor, Keys),
    /// The views handed out since the last seed. Each has a stream of its own.
    views_shown: u64,
    /// For each slot: its fleet, and the cells that it has called without ending a volley.
    fleets: Vec<Fleet>,
    called: Vec<Vec<usize>>,
    /// For each slot: its steps, repeated shots included, and whether its episode has ended.
    steps: Vec<u16>,
    has_ended: Vec<bool>,
    observations: Vec<i8>,
    masks: Vec<i8>,
}

impl Episodes {
    #[inline(always)]
    fn rules(&self) -> &Rules {
        self.games.views().rules()
    }

    /// Starts the next episode in each of these slots. Any fleets that are given take the place of those due.
    fn restart(&mut self, py: Python<'_>, slots: &[usize], fleets: Option<Vec<Fleet>>) -> PyResult<()> {
        let deals: Vec<_> = slots.iter().map(|&slot| self.next_deal(slot)).collect();
        self.games.deal_defences(py, slots, &deals)?;
        if let Some(fleets) = fleets {
            slots.iter().zip(fleets).for_each(|(&slot, fleet)| self.begin(slot, fleet));
            return Ok(());
        }
        self.dealer.clone_ref(py).get().deal(py, deals, |at, fleet| self.begin(slots[at], fleet))
    }

    /// Reads one fleet for every slot, or a list with one for each.
    fn read_fleets(&self, given: &Bound<'_, PyAny>) -> PyResult<Vec<Fleet>> {
        let (rules, games) = (self.rules(), self.steps.len());
        let fleets = read_fleet(given, rules).map(|fleet| vec![fleet; games]).or_else(|fault| {
            let each = given.extract::<Vec<Bound<'_, PyAny>>>().ok().filter(|each| each.len() == games);
            each.ok_or(fault)?.iter().map(|fleet| read_fleet(fleet, rules)).collect()
        });
        let advice = if games > 1 { format!(" (give one fleet, or {games})") } else { String::new() };
        fleets.map_err(|fault| value_error(format!("the reset option \"fleet\" {fault}{advice}")))
    }

    fn next_deal(&mut self, slot: usize) -> Deal {
        let series = slot.min(self.series.len() - 1);
        let (seed, game) = self.series[series];
        if self.keys.0 != (seed, game) {
            self.keys.1 = Keys::new(seed, Purpose::Fleet(0), game);
        }
        (self.series[series], self.keys.0) = ((seed, game + 1), (seed, game + 1));
        Deal { seed, game, seat: 0, key: self.keys.1.next_key() }
    }

    fn begin(&mut self, slot: usize, fleet: Fleet) {
        self.games.begin(slot, &fleet);
        if slot < self.fleets.len() {
            self.fleets[slot] = fleet;
        } else {
            self.fleets.push(fleet);
        }
        let (size, area) = (self.layout.len(), self.rules().board().area());
        self.layout.clear(&mut self.observations[slot * size..][..size]);
        self.masks[slot * area..][..area].copy_from_slice(&self.open);
        self.called[slot].clear();
        (self.steps[slot], self.has_ended[slot]) = (0, false);
    }

    #[inline(always)]
    fn set_steps(&mut self, slot: usize, steps: u16) {
        self.steps[slot] = steps;
        self.has_ended[slot] = self.games.is_over(slot) || self.has_stalled(slot) || self.is_at_limit(slot);
    }

    #[inline(always)]
    fn has_stalled(&self, slot: usize) -> bool {
        self.steps[slot] >= self.stalling_steps
    }

    #[inline(always)]
    fn is_at_limit(&self, slot: usize) -> bool {
        self.max_steps.is_some_and(|most| u64::from(self.steps[slot]) >= most)
    }

    /// A slot's shots in order, those of an unfinished volley included.
    fn fired(&self, slot: usize) -> Vec<usize> {
        let (board, history) = (self.rules().board(), self.games.views().history(slot));
        let mut fired: Vec<_> = history.shots().iter().map(|shot| board.index(shot.cell())).collect();
        let pending: Vec<_> = self.called[slot].iter().filter(|cell| !fired.contains(cell)).collect();
        fired.extend(pending);
        fired
    }

    /// Fires at a cell on the board. A repeated shot changes nothing, and nor does one at a blocked cell.
    #[inline(always)]
    fn fire(&mut self, slot: usize, action: usize) {
        if mem::take(&mut self.masks[slot * self.cells.len() + action]) == 0 {
            return;
        }
        let volley = self.games.fire(slot, self.cells[action]);
        let out = &mut self.observations[slot * self.layout.len()..][..self.layout.len()];
        let Some(volley) = volley else {
            self.called[slot].push(action);
            return self.layout.call(out, action);
        };
        self.layout.hear(out, volley);
        if self.layout.needs_deduction(volley) {
            self.layout.deduce(out, self.games.views(), slot);
        }
    }

    /// A new array with a row for each game.
    fn copy_of<'py>(&self, py: Python<'py>, all: &[i8]) -> PyResult<Rows<'py>> {
        self.check_started()?;
        PyArray1::from_slice(py, all).reshape([self.fleets.len(), all.len() / self.fleets.len()])
    }

    fn check_started(&self) -> PyResult<()> {
        match self.fleets.len() == self.steps.len() {
            true => Ok(()),
            false => Err(value_error("no episode has begun: call reset first")),
        }
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        dealer: Py<Dealer>,
        opponent: Option<Py<Opponent>>,
        games: i64,
        max_steps: Option<u64>,
    ) -> PyResult<Self> {
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(value_error(format!("num_envs is {games}: give from 1 to {MAX_GAMES}")));
        }
        let (rules, games) = (dealer.get().rules.clone(), games as usize);
        let layout = Layout::new(&rules);
        Ok(Self {
            dealer,
            cells: rules.board().cells().collect(),
            open: rules.board().cells().map(|cell| i8::from(!rules.is_blocked(cell))).collect(),
            games: Games::new(&rules, opponent, games),
            max_steps,
            stalling_steps: 2 * rules.open_cells() as u16,
            series: Vec::new(),
            keys: ((0, 0), Keys::new(0, Purpose::Fleet(0), 0)),
            views_shown: 0,
            fleets: Vec::new(),
            called: vec![Vec::new(); games],
            steps: vec![0; games],
            has_ended: vec![false; games],
            observations: vec![0; games * layout.len()],
            masks: vec![0; games * rules.board().area()],
            layout,
        })
    }

    /// Starts an episode in every slot, from new series or else from the last ones, and against any fleets that are given.
    fn reset(
        &mut self,
        py: Python<'_>,
        series: Option<Vec<Cursor>>,
        fleets: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let fleets = fleets.map(|given| self.read_fleets(given)).transpose()?;
        if let Some(series) = series {
            (self.series, self.views_shown) = (series, 0);
        }
        self.restart(py, &(0..self.steps.len()).collect::<Vec<_>>(), fleets)
    }

    /// Starts an episode in each slot whose last has ended.
    fn restart_ended(&mut self, py: Python<'_>) -> PyResult<()> {
        let ended: Vec<_> = (0..self.steps.len()).filter(|&slot| self.has_ended[slot]).collect();
        self.restart(py, &ended, None)
    }

    /// Fires one shot in each slot. With `autoreset`, a slot whose episode has ended starts another instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'_, i64>,
        autoreset: bool,
    ) -> PyResult<Stepped<'py>> {
        self.check_started()?;
        let (actions, games, area) = (actions.to_vec()?, self.fleets.len(), self.rules().board().area());
        if actions.len() != games {
            return Err(value_error(format!("there are {} actions for {games} games", actions.len())));
        }
        let is_wild =
            |&(slot, action): &(usize, &i64)| !(0..area as i64).contains(action) && !self.has_ended[slot];
        if let Some((_, action)) = actions.iter().enumerate().find(is_wild) {
            return Err(value_error(format!("the action {action} is off the board: give 0 to {}", area - 1)));
        }
        let (mut rewards, mut restarted) = (vec![0.0; games], Vec::new());
        for (slot, &action) in actions.iter().enumerate() {
            if !self.has_ended[slot] {
                self.fire(slot, action as usize);
                // A duel cannot go on from a turn that was cut short.
                self.games.let_opponent_fire(py, slot).inspect_err(|_| self.has_ended[slot] = true)?;
                self.set_steps(slot, self.steps[slot] + 1);
                rewards[slot] = self.games.reward(slot, self.has_stalled(slot));
            } else if autoreset {
                restarted.push(slot);
            }
        }
        self.restart(py, &restarted, None)?;
        let terminated: Vec<_> =
            (0..games).map(|slot| self.games.is_terminated(slot, self.has_stalled(slot))).collect();
        // As in Gymnasium's `TimeLimit`, a game that is won at the limit is also truncated.
        let is_truncated = |slot: usize| self.has_ended[slot] & !terminated[slot] | self.is_at_limit(slot);
        let truncated = (0..games).map(is_truncated).collect();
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
        let keys = Keys::new(self.series[0].0, Purpose::Shots(0), self.views_shown);
        views.streams().iter_mut().zip(keys).for_each(|(stream, key)| *stream = Stream::new(key));
        self.views_shown += views.len() as u64;
        show(py, Arc::new(views.into()), true)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let slot = |(slot, fleet): (usize, &Fleet)| (fleet.to_string(), self.fired(slot), self.steps[slot]);
        let slots = self.fleets.iter().enumerate().map(slot).collect();
        let state: State = (self.series.clone(), self.views_shown, slots, self.games.save_defences());
        let arguments = (&self.dealer, self.games.opponent(), self.steps.len(), self.max_steps);
        (py.get_type::<Self>(), arguments, state).into_pyobject(py)
    }

    fn __setstate__(&mut self, py: Python<'_>, state: State) -> PyResult<()> {
        (self.series, self.views_shown) = (state.0, state.1);
        self.games.restore_defences(state.3)?;
        for (slot, (fleet, fired, steps)) in state.2.into_iter().enumerate() {
            self.begin(slot, Fleet::parse(&fleet, self.rules()).map_err(value_error)?);
            for action in fired {
                // An opponent that does not repeat itself may win sooner this time.
                if !self.games.is_over(slot) {
                    self.fire(slot, action);
                    self.games.let_opponent_fire(py, slot)?;
                }
            }
            self.set_steps(slot, steps);
        }
        Ok(())
    }
}
