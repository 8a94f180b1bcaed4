//! Paired differences from a baseline, and what they show.

use super::{ALPHA, Estimate, Interval, sequential, student, unseen};

/// The normal quantile that gives a test an 80% chance to find a real difference.
const POWER_QUANTILE: f64 = 0.8416;
/// Enough to find a t statistic to the last digit that a p-value shows.
const BISECTIONS: usize = 60;

/// How a strategy stands to the baseline. Fewer shots are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It needs fewer shots.
    Better,
    /// It needs more shots.
    Worse,
    /// The games played show neither.
    Undecided,
}

impl Verdict {
    /// The word in `comparison.csv`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::Undecided => "undecided",
        }
    }
}

/// One strategy's shots minus the baseline's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub games: u64,
    pub mean: f64,
    /// For this difference alone; `None` with too few units.
    pub interval: Option<Interval>,
    /// Corrected for the number of comparisons.
    pub p_value: f64,
    pub verdict: Verdict,
    /// When undecided, about how many games in all would decide a difference of the size seen.
    pub games_needed: Option<u64>,
    /// Whether a sequential test has shown the difference to lie inside its margin.
    pub within_margin: bool,
    /// Whether the interval owes more of its width to games that may not have been met than to those that were.
    pub is_mostly_unseen: bool,
}

impl Difference {
    /// Whether a sequential test needs no more games.
    pub fn is_settled(&self) -> bool {
        self.verdict != Verdict::Undecided || self.within_margin
    }
}

/// Tests each difference once, after a number of games that was fixed beforehand.
pub fn compare(differences: &[Estimate]) -> Vec<Difference> {
    judge(differences, Test::Fixed)
}

/// Tests each difference, in a way that allows stopping as soon as all are settled.
pub fn compare_sequentially(differences: &[Estimate], margin: f64) -> Vec<Difference> {
    judge(differences, Test::Sequential { margin })
}

#[derive(Clone, Copy)]
enum Test {
    Fixed,
    Sequential { margin: f64 },
}

impl Test {
    /// The least `alpha` whose interval leaves out 0.
    fn p_value(self, estimate: &Estimate) -> f64 {
        let Some(std_err) = estimate.std_err.filter(|_| estimate.mean != 0.0) else { return 1.0 };
        let (size, units) = (estimate.mean.abs(), estimate.units);
        let of_unseen_alone = unseen::tail(estimate.reach, size, units as f64);
        // Bisection, for the t whose interval just reaches 0. With no spread at all, t is infinite.
        let (mut inside, mut outside) = (0.0, size / std_err);
        if std_err > 0.0 && estimate.reach > 0.0 {
            for _ in 0..BISECTIONS {
                let t = f64::midpoint(inside, outside);
                let radius = estimate.radius(t * std_err, self.tail(t, units), units as f64);
                *(if radius < size { &mut inside } else { &mut outside }) = t;
            }
        }
        self.tail(outside, units).max(of_unseen_alone)
    }

    fn tail(self, t: f64, units: u64) -> f64 {
        match self {
            // A few units that happen to agree are no stronger evidence than as many coins that do.
            Self::Fixed => student::tail(t, units - 1).max(0.5f64.powf(units as f64 - 1.0)),
            Self::Sequential { .. } => sequential::tail(t, units),
        }
    }

    fn critical(self, alpha: f64, units: u64) -> Option<f64> {
        match self {
            Self::Fixed => Some(student::critical(alpha, units - 1)),
            Self::Sequential { .. } => sequential::critical(alpha, units),
        }
    }

    fn interval(self, estimate: &Estimate, alpha: f64) -> Option<Interval> {
        estimate.interval_by(alpha, |units| self.critical(alpha, units))
    }

    fn games_needed(self, estimate: &Estimate, alpha: f64) -> Option<u64> {
        let std_err = estimate.std_err.filter(|_| estimate.mean != 0.0)?;
        let units = estimate.units as f64;
        let unit_variance = units * (std_err.powi(2) - estimate.least_err.powi(2)).max(0.0);
        let noise = unit_variance / estimate.mean.powi(2);
        let is_enough = |units: f64| {
            let critical = self.critical(alpha, units as u64);
            let coins_could_agree = 0.5f64.powf(units - 1.0) > alpha;
            let (size, std_err) =
                (estimate.mean.abs(), (unit_variance / units + estimate.least_err.powi(2)).sqrt());
            let is_clear =
                |t: f64| size >= estimate.radius(t * std_err, alpha, units) + POWER_QUANTILE * std_err;
            !coins_could_agree && critical.is_some_and(is_clear)
        };
        let trials =
            std::iter::successors(Some((units + 1.0).max(noise)), |units| Some((units * 1.05).ceil()));
        let needed = trials.take_while(|&units| units < 1e15).find(|&units| is_enough(units))?;
        let games = (needed * estimate.games as f64 / units).min(1e18).ceil() as u64;
        Some(games.next_multiple_of(10u64.pow(games.ilog10().saturating_sub(1))))
    }
}

fn judge(estimates: &[Estimate], test: Test) -> Vec<Difference> {
    let p_values = holm(&estimates.iter().map(|estimate| test.p_value(estimate)).collect::<Vec<_>>());
    let undecided = p_values.iter().filter(|&&p| p > ALPHA).count();
    let difference = |(estimate, &p_value): (&Estimate, &f64)| {
        let verdict = match (p_value <= ALPHA, estimate.mean < 0.0) {
            (false, _) => Verdict::Undecided,
            (true, true) => Verdict::Better,
            (true, false) => Verdict::Worse,
        };
        let within_margin = match test {
            Test::Fixed => false,
            Test::Sequential { margin } => test
                .interval(estimate, ALPHA / estimates.len() as f64)
                .is_some_and(|interval| -margin <= interval.low && interval.high <= margin),
        };
        let is_open = verdict == Verdict::Undecided && !within_margin;
        let games_needed = is_open.then(|| test.games_needed(estimate, ALPHA / undecided as f64)).flatten();
        let (games, mean, interval) = (estimate.games, estimate.mean, test.interval(estimate, ALPHA));
        let is_mostly_unseen = interval.is_some_and(|it| estimate.is_mostly_unseen(it.high - mean));
        Difference { games, mean, interval, p_value, verdict, games_needed, within_margin, is_mostly_unseen }
    };
    estimates.iter().zip(&p_values).map(difference).collect()
}

/// Holm's step-down correction (1979), which holds whatever the dependence between the tests.
pub(super) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (vec![0.0; p_values.len()], 0.0f64);
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(p_values[index] * (p_values.len() - rank) as f64);
        corrected[index] = highest.min(1.0);
    }
    corrected
}
