//! Fits `admiral2`'s scorer to some rules and an opponent, by natural policy gradient (Kakade, 2001).
//!
//! ```text
//! step     plays games that explore, with the policy's scores for admiral2's own features
//! critic   takes the luck out of each game, by its surprises and outlook, and gives each shot a regret
//! descent  moves the weights against the regrets
//! ```
//!
//! The same settings give the same weights on any machine and any number of threads. The crate does no I/O.

mod critic;
mod descent;
mod facts;
mod matrix;
mod outlook;
mod perceptron;
mod places;
mod policy;
mod schedule;
mod start;
mod step;
mod surprises;
mod trainer;

pub use start::Start;
pub use trainer::{Point, Trainer};
