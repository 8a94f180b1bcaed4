//! Exact counts of the fleets that explain a history.

mod count;
mod ended;
mod enumerate;
mod estimate;
mod evidence;
mod explain;
mod footing;
mod limits;
mod posterior;
mod quick;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;

pub use count::Count;
pub(crate) use estimate::{estimate_fleets, fixed_stream};
pub(crate) use limits::Meter;
pub use limits::{ExactError, Limits, Progress};
pub use posterior::Posterior;
pub use quick::Tracker;
pub(crate) use sweep::{Sweep, bits};
pub use symmetry::Symmetry;
