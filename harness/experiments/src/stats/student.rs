//! Student's t distribution, two-sided.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// Above this `StudentsT` soon turns wrong or hangs. The normal quantiles then agree to five digits.
const MOST_FREEDOM: u64 = 100_000;

/// The size that a t statistic exceeds with probability `alpha`.
pub(super) fn critical(alpha: f64, freedom: u64) -> f64 {
    let below = 1.0 - alpha / 2.0;
    students(freedom).map_or_else(|| Normal::standard().inverse_cdf(below), |t| t.inverse_cdf(below))
}

/// The probability of a t statistic at least this large.
pub(super) fn tail(t: f64, freedom: u64) -> f64 {
    let (beyond, nu) = (t.abs(), freedom as f64);
    // Far out, the tail is much heavier than the normal one. This is the first term of Hill's transform (1970).
    let z = ((nu - 0.5) * (t * t / nu).ln_1p()).sqrt();
    2.0 * students(freedom).map_or_else(|| Normal::standard().sf(z), |t| t.sf(beyond))
}

fn students(freedom: u64) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, freedom as f64).ok().filter(|_| freedom <= MOST_FREEDOM)
}
