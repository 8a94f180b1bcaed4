//! Seeded Battleship experiments: games in parallel, their statistics and their result folders.
//!
//! An [`Experiment`] is checked into a [`Plan`]. A [`Session`] has ranges of its game numbers played into integer
//! tallies, which a [`Ledger`] adds up, and [`Results`] draws the statistics from those. Threads, checkpoints
//! and shards all rest on one fact: tallies of disjoint ranges add up.
//!
//! The crate prints nothing, and installs no signal handler or panic hook. The hidden modules serve Gunnery's
//! own command line and Python package, and are not part of the supported interface.

#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod bot;
mod device;
mod error;
mod execute;
#[cfg_attr(not(feature = "gpu"), path = "gpu/absent.rs")]
mod gpu;
#[doc(hidden)]
pub mod input;
mod observe;
mod results;
mod session;
mod settings;
mod stats;
#[doc(hidden)]
pub mod store;
mod studies;
mod table;
mod tally;
#[doc(hidden)]
pub mod text;

pub use arena::{Handover, claim_panic};
pub use bot::{BotOptions, Entrant};
pub use device::Device;
pub use error::Error;
pub use execute::{Executor, Plan, PlayedRange, Worker};
use gunnery_engine::cancel;
pub use gunnery_engine::{Cancel, Rules};
pub use gunnery_strategies::Registry;
pub use observe::Observed;
pub use results::{
    AcrossFleets, AdjustedDifference, AdjustedMean, Analysis, Blunder, Comparison, HandoverGain, Pairing,
    Results, ShotBreakdown, Standing, Summary,
};
pub use session::{Ending, Event, Session, SessionOutcome, StudyOutcome, within_time};
pub use settings::{Dealing, Experiment, Mode, Shard, StudyKind};
#[doc(hidden)]
pub use settings::{REPLAY_LEAD, shell_line};
pub use stats::{Interval, Verdict};
pub use store::{DuelRow, GameRow, Merge, Saved, Timing};
pub use studies::{
    Candidate, Effect, ExploitResults, ExploitRound, Findings, HardFleet, SavedStudy, Study, StudyPlan,
    StudyProgress, StudyResults, SweepPoint, TuneResults, TuneTest, Vary,
};
pub use table::{Table, Value};
pub use tally::{Ledger, RowFile};
