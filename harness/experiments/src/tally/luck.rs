use gunnery_luck::{LuckTally, PairTally};
use serde::{Deserialize, Serialize};

use crate::stats::Estimate;

/// The sums from which the luck is taken out of each mean, and of each difference from the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LuckTallies {
    pub(crate) means: Vec<LuckTally>,
    pub(crate) differences: Vec<PairTally>,
}

impl LuckTallies {
    pub(super) fn new(means: usize, differences: usize) -> Self {
        Self {
            means: vec![LuckTally::default(); means],
            differences: vec![PairTally::default(); differences],
        }
    }

    pub(super) fn append(&mut self, next: &Self) {
        self.means.iter_mut().zip(&next.means).for_each(|(own, next)| own.merge(next));
        self.differences.iter_mut().zip(&next.differences).for_each(|(own, next)| own.merge(next));
    }

    pub(super) fn fits(&self, means: usize, differences: usize, games: u64) -> bool {
        let mut counts =
            self.means.iter().map(LuckTally::games).chain(self.differences.iter().map(PairTally::games));
        (self.means.len(), self.differences.len()) == (means, differences)
            && counts.all(|count| count == games)
    }

    pub(crate) fn mean(&self, strategy: usize) -> Option<Estimate> {
        let tally = &self.means[strategy];
        Some(Estimate::adjusted(tally.games(), tally.estimate()?))
    }

    /// That of the strategy after this position.
    pub(crate) fn difference(&self, position: usize) -> Option<Estimate> {
        let tally = &self.differences[position];
        Some(Estimate::adjusted(tally.games(), tally.estimate()?))
    }
}
