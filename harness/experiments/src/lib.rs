//! Seeded Battleship experiments: games in parallel, statistics and result folders.

#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod bot;
mod cancel;
mod error;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod stats;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod text;

pub use arena::claim_panic;
pub use cancel::Cancel;
pub use error::Error;
pub use experiment::Experiment;
pub use gunnery_engine::Rules;
pub use gunnery_strategies::Registry;
pub use stats::Verdict;
