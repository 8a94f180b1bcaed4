//! Playing an experiment: its plan is cut into ranges of games, which workers turn into tallies.

mod code;
mod digests;
mod examples;
mod executor;
mod pace;
mod plan;
mod pool;
mod spot_check;
mod trial_games;
mod worker;

pub(crate) use digests::Digests;
pub use examples::Example;
pub(crate) use executor::POLL_INTERVAL;
pub(crate) use executor::play_in_order;
pub use executor::{Executor, PlayedRange};
pub use plan::Plan;
pub(crate) use pool::{WorkerPool, thread_pool};
pub(crate) use spot_check::SpotCheck;
pub use worker::Worker;
