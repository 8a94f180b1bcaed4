//! Gunnery's command line, and the report that it draws. Use it through the `gunnery` crate.
//!
//! No game is played here, so it is a crate of its own that a release build optimises only for size.

mod commands;
mod interrupt;
mod output;
mod report;

#[doc(hidden)]
pub use commands::embed;
pub use commands::main;
use gunnery_experiments::*;
