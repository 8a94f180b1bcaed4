//! The best possible play on a small board, by branch and bound over sets of fleets.

mod bound;
mod goal;
mod key;
mod listing;
mod search;
mod solution;
mod solver;

pub use solution::{Solution, SolveError};
pub use solver::Solver;
