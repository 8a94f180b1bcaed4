//! What games too rare to have been played yet can hide.
//!
//! Student's interval knows only the spread that it has seen, which is none at all if two strategies differ in one
//! game in a thousand. But a kind of unit with a share of s is missing from n units with chance (1 - s)^n, and none
//! can differ by more than the rules allow. This is the "rule of three" for events that were never seen.

/// The largest mean that units which lie `reach` the other way would cancel, were they just rare enough to be
/// missed with chance `alpha / 2`. At 5% it is about 3.7 times the reach, over the units.
pub(super) fn radius(reach: f64, alpha: f64, units: f64) -> f64 {
    if reach == 0.0 { 0.0 } else { reach * libm::expm1(libm::log(2.0 / alpha) / units) }
}

/// The `alpha` whose [`radius`] is this one.
pub(super) fn tail(reach: f64, radius: f64, units: f64) -> f64 {
    (2.0 * libm::exp(-units * libm::log1p(radius / reach))).min(1.0)
}
