//! Battleship experiments: seeded games in parallel, statistics, result files, bots and the command line.

mod arena;
mod bot;
mod cli;
mod error;
mod experiment;
mod input;
mod interrupt;
mod output;
mod report;
mod stats;
mod store;

pub use cli::main;
pub use error::Error;
pub use gunnery_engine::*;
pub use gunnery_strategies::*;
