//! Exact counts of the fleets that explain a history.

mod count;
mod draw;
mod ended;
mod enumerate;
mod estimate;
mod evidence;
mod explain;
mod footing;
mod limits;
mod openings;
mod position_error;
mod posterior;
mod quick;
mod search;
mod ship_odds;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod weighted;

pub use count::Count;
pub(crate) use draw::weighted_fleets;
pub use draw::{PositionSampler, PriorSampler};
pub(crate) use enumerate::Tail;
pub(crate) use estimate::{estimate_fleets, fixed_stream};
pub(crate) use footing::drop_bodies;
pub(crate) use limits::Meter;
pub use limits::{ExactError, Limits, Progress};
pub use openings::Openings;
pub use position_error::PositionError;
pub use posterior::Posterior;
pub(crate) use posterior::{QUICK_TRIES, in_play};
pub use quick::Tracker;
pub(crate) use quick::is_light;
pub(crate) use ship_odds::ship_odds;
pub(crate) use sweep::{Sweep, bits};
pub use symmetry::Symmetry;
pub(crate) use weighted::{Budget, Weighed};
