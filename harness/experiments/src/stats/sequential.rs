//! A t test that stays valid however often it is looked at.
//!
//! Its evidence is the likelihood ratio of the t statistic, averaged over a normal prior on the effect size
//! (Lai, 1976). With no true difference that is a martingale, so by Ville's inequality it ever reaches
//! 1/alpha with probability at most alpha.

/// The precision of the prior, in units. It suits effects near a fifth of a standard deviation, and costs
/// only its logarithm on others.
const PRIOR_UNITS: f64 = 25.0;
const FIRST_LOOK_UNITS: u64 = 20;

/// The first number of games above `played` at which to test. The looks are whole units, a quarter apart.
pub fn next_look(played: u64, unit_games: u64, first_look_games: u64) -> u64 {
    let mut units = first_look_games.div_ceil(unit_games).max(FIRST_LOOK_UNITS);
    while units < u64::MAX && units.saturating_mul(unit_games) <= played {
        units = units.saturating_add(units / 4);
    }
    units.saturating_mul(unit_games)
}

/// The always-valid p-value of a t statistic, which may be infinite, from at least two units.
pub(super) fn tail(t: f64, units: u64) -> f64 {
    let (units, shrinkage) = (units as f64, shrinkage(units));
    let gain = (1.0 - shrinkage) / ((units - 1.0) / (t * t) + shrinkage);
    libm::exp(-(libm::log(shrinkage) + units * libm::log1p(gain)) / 2.0).min(1.0)
}

/// The t statistic whose [`tail`] is `alpha`, if this many units can reach it.
pub(super) fn critical(alpha: f64, units: u64) -> Option<f64> {
    let (units, shrinkage) = (units as f64, shrinkage(units));
    let gain = libm::expm1(-libm::log(alpha * alpha * shrinkage) / units);
    let room = 1.0 - shrinkage - gain * shrinkage;
    (room > 0.0).then(|| ((units - 1.0) * gain / room).sqrt())
}

fn shrinkage(units: u64) -> f64 {
    PRIOR_UNITS / (PRIOR_UNITS + units as f64)
}
