//! Playing an experiment: its plan is cut into ranges of games, which workers turn into tallies.

mod executor;
mod pace;
mod plan;
mod player_digests;
mod pool;
mod spot_check;
mod worker;

pub use executor::{Executor, PlayedRange};
pub(crate) use executor::{NewRows, play_in_order};
pub use plan::Plan;
pub use player_digests::Digests;
pub(crate) use pool::WorkerPool;
pub use spot_check::SpotCheck;
pub use worker::Worker;
