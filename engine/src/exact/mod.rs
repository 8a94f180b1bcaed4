//! Exact counts of the fleets that explain a history.

mod count;
mod enumerate;
mod estimate;
mod evidence;
mod explain;
mod limits;
mod posterior;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod tracker;

pub use count::Count;
pub(crate) use estimate::{estimate_fleets, fixed_stream};
pub(crate) use limits::Meter;
pub use limits::{ExactError, Limits, Progress};
pub use posterior::Posterior;
pub(crate) use sweep::{Sweep, bits};
pub use symmetry::Symmetry;
pub use tracker::Tracker;
