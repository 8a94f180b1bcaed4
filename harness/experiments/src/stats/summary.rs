use super::{Clusters, Histogram, Interval};

/// The distribution of one strategy's shots. What too few games cannot show is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub games: u64,
    pub mean: f64,
    /// The spread of single games.
    pub std_dev: Option<f64>,
    pub std_err: Option<f64>,
    pub interval: Option<Interval>,
    pub min: usize,
    pub p25: usize,
    pub median: usize,
    pub p75: usize,
    pub p90: usize,
    pub p99: usize,
    pub max: usize,
}

impl Summary {
    /// Summarises the same games, tallied one by one and in units.
    pub fn new(shots: &Histogram, units: &Clusters) -> Self {
        let games = shots.games();
        let [min, p25, median, p75, p90, p99, max] =
            [0, 25, 50, 75, 90, 99, 100].map(|p| shots.percentile(p));
        let std_dev = (games > 1).then(|| (Clusters::from(shots).scatter() / (games - 1) as f64).sqrt());
        let (mean, std_err, interval) = (units.mean(), units.std_err(), units.interval());
        Self { games, mean, std_dev, std_err, interval, min, p25, median, p75, p90, p99, max }
    }
}
