//! Exact counts of the fleets that explain a history.

mod count;
mod enumerate;
mod estimate;
mod evidence;
mod explain;
mod limits;
mod posterior;
mod symmetry;

pub use count::Count;
pub(crate) use limits::Meter;
pub use limits::{ExactError, Limits, Progress};
pub use posterior::Posterior;
pub use symmetry::Symmetry;
