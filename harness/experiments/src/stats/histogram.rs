use serde::{Deserialize, Serialize};

use super::Clusters;

/// How many games took each number of shots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Histogram {
    /// Indexed by shots, and no longer than the longest game needs.
    counts: Vec<u64>,
}

impl Histogram {
    /// Counts one game.
    #[inline]
    pub fn add(&mut self, shots: usize) {
        match self.counts.get_mut(shots) {
            Some(count) => *count += 1,
            None => self.add_longest(shots),
        }
    }

    #[cold]
    fn add_longest(&mut self, shots: usize) {
        self.counts.resize(shots, 0);
        self.counts.push(1);
    }

    /// Counts some games, at least one, that took the same shots.
    #[cfg(feature = "gpu")]
    pub fn add_many(&mut self, shots: usize, games: u64) {
        self.add(shots);
        self.counts[shots] += games - 1;
    }

    /// Adds the games of another histogram.
    pub fn merge(&mut self, other: &Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
    }

    /// The games of each length, from 0 shots to the most taken.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// Each number of shots that occurred, with its games, from the fewest up.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.counts.iter().copied().enumerate().filter(|&(_, games)| games > 0)
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The mean over all games of a function of their shots, such as their turns; 0 with no games.
    pub fn mean_of(&self, value: impl Fn(usize) -> usize) -> f64 {
        let total: u128 = self.iter().map(|(shots, games)| value(shots) as u128 * u128::from(games)).sum();
        total as f64 / self.games().max(1) as f64
    }

    /// The spread of single games, if there are two.
    pub fn std_dev(&self) -> Option<f64> {
        (self.games() > 1).then(|| (self.as_units().scatter() / (self.games() - 1) as f64).sqrt())
    }

    /// The same games, each as a unit.
    pub fn as_units(&self) -> Clusters {
        let moment =
            |power| self.iter().map(move |(shots, games)| (shots as i128).pow(power) * i128::from(games));
        Clusters::of_games(self.games(), moment(1).sum::<i128>() as i64, moment(2).sum())
    }

    /// The fewest shots within which at least `percent` of the games, and at least one, ended.
    pub fn percentile(&self, percent: u64) -> usize {
        let wanted = (u128::from(self.games()) * u128::from(percent)).div_ceil(100);
        let mut seen = 0;
        let reached = self.iter().find(|&(_, games)| {
            seen += u128::from(games);
            seen >= wanted
        });
        reached.map_or(0, |(shots, _)| shots)
    }
}
