//! Integer tallies that add up in any order, and the statistics drawn from them.
//!
//! A *unit* is the smallest group of games that is independent of the others: a game, a pair or a match.
//! Every interval counts units. `docs/statistics.md` gives the methods.

mod clusters;
mod comparison;
mod estimate;
mod histogram;
mod ratings;
mod sequential;
mod student;
#[cfg(test)]
mod tests;
mod unseen;
mod wins;

pub use clusters::Clusters;
pub use comparison::{Difference, Verdict, compare, compare_sequentially};
pub use estimate::Estimate;
pub(crate) use estimate::FEWEST_GAMES;
pub use histogram::Histogram;
pub use ratings::{Pairing, Rating, ratings};
pub use sequential::next_look;
pub use wins::{Wins, judge_leads, win_rate_at};

/// The chance of error that every interval and verdict allows.
const ALPHA: f64 = 0.05;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    fn around(centre: f64, radius: f64) -> Self {
        Self { low: centre - radius, high: centre + radius }
    }
}
