//! Gunnery's command line, and the report that it draws. Use it through the `gunnery` crate.

mod commands;
mod interrupt;
mod output;
mod report;

#[doc(hidden)]
pub use commands::embed;
pub use commands::main;
use gunnery_experiments::*;
