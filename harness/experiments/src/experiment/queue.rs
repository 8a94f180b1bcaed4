//! Hands out ranges of games in order. A worker takes the lock at most about a hundred times a second.

use std::{
    ops::Range,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::Experiment;

/// Ranges are rounded to this many games, which fill the lockstep lanes at every SIMD level.
pub(super) const STEP: u64 = 1024;

pub(super) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
    workers: u64,
}

struct State {
    left: Range<u64>,
    /// How many more ranges may be out at once. It bounds the results that wait for an earlier one.
    room: usize,
}

impl Queue {
    /// A queue that hands out nothing until it is given room.
    pub(super) fn new(games: Range<u64>, workers: usize) -> Self {
        let state = Mutex::new(State { left: games, room: 0 });
        Self { state, changed: Condvar::new(), workers: workers as u64 }
    }

    /// Waits for room and takes about `wanted` games, in whole units; `None` once there are no more.
    pub(super) fn take(&self, experiment: &Experiment, wanted: u64) -> Option<Range<u64>> {
        let waiting = |state: &mut State| state.room == 0 && !state.left.is_empty();
        let mut state = self.changed.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = state.left;
        if start == end {
            return None;
        }
        let games = wanted.min((end - start).div_ceil(self.workers));
        let games = if games > STEP { games - games % STEP } else { games };
        let stop = (start + experiment.whole_units(games)).min(experiment.next_stop(start)).min(end);
        (state.left.start, state.room) = (stop, state.room - 1);
        if stop == end {
            self.changed.notify_all();
        }
        Some(start..stop)
    }

    pub(super) fn make_room(&self, ranges: usize) {
        self.lock().room += ranges;
        if ranges == 1 { self.changed.notify_one() } else { self.changed.notify_all() }
    }

    /// Hands out nothing more.
    pub(super) fn close(&self) {
        self.lock().left = 0..0;
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Chooses how many games a worker asks for, from how long its last range took.
pub(super) struct Pace {
    pub(super) wanted: u64,
    most: u64,
    quickest: Duration,
}

impl Pace {
    pub(super) fn new(most: u64) -> Self {
        Self { wanted: 1, most, quickest: Duration::MAX }
    }

    pub(super) fn record(&mut self, games: u64, took: Duration) {
        // A lockstep batch costs the same for one game as for hundreds, so the aim must far exceed that cost.
        self.quickest = self.quickest.min(took);
        let aim = (64 * self.quickest).clamp(Duration::from_millis(10), Duration::from_secs(1));
        let growth = aim.div_duration_f64(took).min(16.0);
        self.wanted = ((games as f64 * growth) as u64).clamp(1, self.most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(cost: impl Fn(u64) -> Duration) -> u64 {
        let mut pace = Pace::new(u64::MAX);
        (0..20).for_each(|_| pace.record(pace.wanted, cost(pace.wanted)));
        pace.wanted
    }

    #[test]
    fn ranges_are_long_for_fast_games_and_short_for_slow_ones() {
        assert!((90_000..=100_000).contains(&settled(|games| Duration::from_nanos(100 * games))));
        assert_eq!(settled(|games| Duration::from_secs(2 * games)), 1);
    }

    #[test]
    fn a_costly_batch_is_not_played_for_one_game() {
        assert!(settled(|games| Duration::from_millis(30 * games.div_ceil(512))) >= 1024);
    }
}
