//! The best possible play on a small board, by branch and bound over sets of fleets.

mod bound;
mod goal;
mod key;
mod listing;
mod search;
mod solution;

pub use solution::{Solution, SolveError};
