//! Gunnery's command line, and the report that it draws. Use it through the `gunnery` crate.

mod commands;
mod interrupt;
mod output;
mod report;

pub use commands::{Caller, Exit, embedded, equilibrium_text, main, review_text};
pub use report::notebook;
