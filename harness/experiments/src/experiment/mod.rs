//! The spine that `run`, `compare` and `tournament` share.
//!
//! An [`Experiment`] is checked into a [`Plan`]. A [`Crew`] of threads plays ranges of its game numbers into
//! integer tallies, which a [`Ledger`] adds up, and [`Results`] draws the statistics from those.
//! Threads, checkpoints and shards all rest on one fact: tallies of disjoint ranges add up.

mod crew;
mod figures;
mod ledger;
mod naming;
mod plan;
mod probes;
mod queue;
mod results;
mod rows;
mod schedule;
mod settings;
mod shard;
mod tables;
mod tally;
mod worker;

pub use crew::{Crew, Halt};
pub use figures::{Comparison, Pairing, Standing, Summary};
pub use ledger::Ledger;
pub use naming::shell_line;
pub use plan::{Plan, player};
pub use probes::SpotCheck;
pub use results::Results;
pub use rows::Checksum;
pub use settings::Experiment;
pub use settings::{Mode, parse_seed};
pub use shard::Shard;
use tally::Tally;
