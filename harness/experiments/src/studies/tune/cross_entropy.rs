//! The cross-entropy method (Rubinstein, 1999): each round is drawn from a distribution, which then moves towards
//! the round's best. Averaging over several good candidates is what lets it bear noisy scores.
//!
//! It uses only `+ - * /`, square roots and `libm`, which give the same bits on every machine.

use gunnery_engine::Stream;

use super::space::{Position, Space, log_coordinate, share};
use crate::studies::{trials::shuffle, vary::Values};

/// The share of a round that the distribution moves towards.
const ELITE_SHARE: f64 = 0.4;
/// How much of the way it moves, other than by its mean, which goes all the way.
const LEARNING_RATE: f64 = 0.7;
/// The variance of the first round, which is uniform.
const UNIFORM_VARIANCE: f64 = 1.0 / 12.0;

pub(super) struct CrossEntropy {
    axes: Vec<Distribution>,
    is_first_round: bool,
}

enum Distribution {
    /// Triangular, and cut off at the ends of the range, so that those are tried too.
    Ordered { mean: f64, variance: f64, least_variance: f64 },
    /// The chance of each listed value.
    Listed(Vec<f64>),
}

impl CrossEntropy {
    pub(super) fn new(space: &Space) -> Self {
        let distribution = |values: &Values| match *values {
            Values::Listed(ref values) => Distribution::Listed(vec![1.0 / values.len() as f64; values.len()]),
            Values::Range { low, high, is_whole, is_log } => {
                // A whole number's neighbours must stay within reach. The lowest has the widest share.
                let least = match (is_whole, is_log) {
                    (false, _) => 0.0,
                    (true, false) => 0.5 / (high - low + 1.0),
                    (true, true) => 0.5 * log_coordinate(low, high + 1.0, low + 1.0),
                };
                Distribution::Ordered { mean: 0.5, variance: UNIFORM_VARIANCE, least_variance: least * least }
            }
        };
        Self { axes: space.axes().map(distribution).collect(), is_first_round: true }
    }

    /// A Latin hypercube sample: on every axis, one candidate from each of `count` equally likely strata.
    pub(super) fn sample(&self, count: usize, stream: &mut Stream) -> Vec<Position> {
        let mut positions = vec![Position::new(); count];
        for axis in &self.axes {
            let mut strata: Vec<_> = (0..count).collect();
            shuffle(&mut strata, stream);
            for (position, stratum) in positions.iter_mut().zip(strata) {
                let level = (stratum as f64 + stream.fraction()) / count as f64;
                position.push(if self.is_first_round { level } else { axis.quantile(level) });
            }
        }
        positions
    }

    /// Learns from a round, given best first. The weights fall in a straight line with the rank.
    pub(super) fn update(&mut self, ranked: &[&Position]) {
        let elite = (ranked.len() as f64 * ELITE_SHARE).ceil() as usize;
        let weight = |rank: usize| (elite - rank) as f64 / (elite * (elite + 1) / 2) as f64;
        for (index, axis) in self.axes.iter_mut().enumerate() {
            axis.learn((0..elite).map(|rank| (ranked[rank][index], weight(rank))));
        }
        self.is_first_round = false;
    }

    /// Where the distribution has settled.
    pub(super) fn centre(&self) -> Position {
        let centre = |axis: &Distribution| match axis {
            Distribution::Ordered { mean, .. } => *mean,
            Distribution::Listed(chances) => {
                let likeliest = (0..chances.len()).rev().max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
                (likeliest.unwrap_or_default() as f64 + 0.5) / chances.len() as f64
            }
        };
        self.axes.iter().map(centre).collect()
    }
}

impl Distribution {
    fn quantile(&self, level: f64) -> f64 {
        match self {
            Self::Ordered { mean, variance, least_variance } => {
                let offset = (1.0 - (2.0 * level.min(1.0 - level)).sqrt()).copysign(level - 0.5);
                (mean + offset * (6.0 * variance.max(*least_variance)).sqrt()).clamp(0.0, 1.0)
            }
            Self::Listed(chances) => {
                let mut below = 0.0;
                let reached = chances.iter().position(|chance| {
                    below += chance;
                    below > level
                });
                (reached.unwrap_or(chances.len() - 1) as f64 + 0.5) / chances.len() as f64
            }
        }
    }

    /// Takes each good coordinate with its weight.
    fn learn(&mut self, elite: impl Iterator<Item = (f64, f64)> + Clone) {
        match self {
            Self::Ordered { mean, variance, .. } => {
                // As in CMA-ES, the spread is taken about the old mean, so that it stays wide while the mean travels.
                let spread: f64 =
                    elite.clone().map(|(at, weight)| weight * (at - *mean) * (at - *mean)).sum();
                *variance += LEARNING_RATE * (spread - *variance);
                *mean = elite.map(|(at, weight)| weight * at).sum();
            }
            Self::Listed(chances) => {
                let count = chances.len();
                chances.iter_mut().for_each(|chance| *chance *= 1.0 - LEARNING_RATE);
                elite.for_each(|(at, weight)| chances[share(at, count)] += LEARNING_RATE * weight);
            }
        }
    }
}
