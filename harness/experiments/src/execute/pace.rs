//! Chooses how many games a range has, from how long the earlier ones took.

use std::{ops::Range, time::Duration};

use super::Plan;
use crate::{Experiment, Mode, arena::BATCH};

/// Ranges are rounded to this many games, which fill the lockstep lanes at every SIMD level.
const STEP: u64 = 1024;
/// The rows of a file in one range, which keeps it under a megabyte.
const RANGE_ROWS: u64 = 8192;
/// The same for shots, if every game took the whole board: a few megabytes, which fill the lanes on the usual board.
const RANGE_SHOTS: u64 = 102_400;

pub(super) struct Pace {
    wanted: u64,
    least: u64,
    most: u64,
    /// The least time that a range should take.
    shortest: Duration,
    quickest: Duration,
}

impl Pace {
    pub(super) fn new(Plan { experiment, players, .. }: &Plan, shortest: Duration) -> Self {
        let rows = if experiment.is_tournament() { experiment.pairings().len() } else { players.len() };
        let most = if experiment.extras().per_shot {
            (RANGE_SHOTS / (experiment.rules.open_cells() * rows) as u64).max(1)
        } else if experiment.per_game {
            (RANGE_ROWS / rows.max(1) as u64).max(STEP / 2)
        } else {
            u64::MAX
        };
        // In a large field even one round of lockstep games is slow, and shorter ranges would not be quicker.
        let is_lockstep = !experiment.is_luck_adjusted()
            && !matches!(experiment.mode, Mode::Analyse { .. })
            && players.iter().all(|it| it.has_lockstep_form(&experiment.rules) && !it.placement.remembers());
        let least = if is_lockstep { (2 * STEP).min(most) } else { 1 };
        // Lanes stand idle at the end of each range, so a short run is best played in few.
        let wanted = if is_lockstep { BATCH.min(most) } else { 1 };
        Self { wanted, least, most, shortest, quickest: Duration::MAX }
    }

    /// The first range of the games that are left: whole units, and no more than one worker's share.
    pub(super) fn next(&self, experiment: &Experiment, left: &Range<u64>, workers: usize) -> Range<u64> {
        let share = (left.end - left.start).div_ceil(workers as u64);
        let games = self.wanted.min(share.max(self.least / 2));
        let games = if games > STEP { games - games % STEP } else { games };
        left.start
            ..(left.start + experiment.whole_units(games)).min(experiment.next_stop(left.start)).min(left.end)
    }

    pub(super) fn record(&mut self, games: u64, took: Duration) {
        // A lockstep batch costs the same for one game as for hundreds, so the aim must far exceed that cost.
        self.quickest = self.quickest.min(took);
        let aim = (64 * self.quickest).min(Duration::from_secs(1)).max(self.shortest);
        let growth = aim.div_duration_f64(took).min(16.0);
        self.wanted = ((games as f64 * growth) as u64).clamp(self.least, self.most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(cost: impl Fn(u64) -> Duration) -> u64 {
        let mut pace = Pace {
            wanted: 1,
            least: 1,
            most: u64::MAX,
            shortest: Duration::from_millis(10),
            quickest: Duration::MAX,
        };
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
