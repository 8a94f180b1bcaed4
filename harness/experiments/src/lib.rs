//! Seeded Battleship experiments: games in parallel, their statistics and their result folders.
//!
//! [`Settings`] ask for a [`Study`], which is checked into a [`StudyPlan`]. A [`Session`] plays its trials, each an
//! [`Experiment`] whose ranges of games become integer tallies in a [`Ledger`]. [`StudyResults`] draws the statistics
//! from those. Threads, checkpoints and shards all rest on one fact: tallies of disjoint ranges add up.
//!
//! The crate prints nothing, and installs no signal handler or panic hook.

// It comes first, since the others use its macros.
#[macro_use]
mod message;

mod arena;
mod bot;
mod device;
mod equilibrium;
mod error;
mod execute;
mod experiment;
#[cfg_attr(not(feature = "gpu"), path = "gpu/absent.rs")]
mod gpu;
mod hide;
mod input;
mod observe;
mod request;
mod results;
mod review;
mod session;
mod settings;
mod shell;
mod stats;
mod store;
mod studies;
mod table;
mod tally;
mod text;

pub use arena::{
    DuelBatch, Handover, Player, PlayerFault, Record, StandardError, Step, Transcript, claim_panic,
};
pub use bot::{
    Bot, BotOptions, BotServer, Entrant, Examiner, Extension, ProtocolLog, Role, adopt_strays, leave_strays,
};
pub use device::Device;
pub use equilibrium::{EquilibriumProgress, EquilibriumSearch, FoundEquilibrium};
pub use error::{Error, FaultReport};
pub use execute::{Example, Executor, Plan, PlayedRange, Worker};
pub use experiment::{Contest, Dealing, Experiment, Mode, Resources, Shard, SoloExtras};
use gunnery_engine::cancel;
pub use gunnery_engine::{Cancel, Rules};
pub use gunnery_luck::{Figure, GameReview, Grade, ReviewError, Reviewer};
pub use gunnery_strategies::Registry;
pub use hide::Hide;
pub use input::{
    Attachment, Blocked, SalvoSize, Ships, StoredFleets, parse_count, parse_number, parse_seconds,
    parse_seed, parse_time, prior_from_bytes, read_prior, rules_flags, rules_from_bytes, tidy, with_files,
};
pub use message::{Message, Setting, Wording};
pub use observe::Observed;
pub use request::{Request, TEXTBOOK};
pub use results::{
    AcrossFleets, AdjustedDifference, AdjustedMean, Analysis, Blunder, Comparison, Complaint, HandoverGain,
    Pairing, Results, ShotBreakdown, ShotsInDuels, Standing, Summary,
};
pub use review::{GamesSource, GradedVolley, PlayedGame, Review, ReviewProgress, Reviewed};
pub use session::{Ending, Event, Session, StudyOutcome, StudyProgress, within_time};
pub use settings::{Bots, Command, OnFault, RulesSource, Settings};
pub use shell::{shell_line, shell_words};
pub use stats::{Interval, Verdict};
pub use store::{
    DuelRow, GameRow, MANIFEST, Merge, REPORT_MARKER, REPORT_PAGE, REPORT_PLOTS, Replays, RowColumn,
    SavedStudy, Snapshot, Timing, Verified, Verifier, write_report,
};
pub use studies::{
    Candidate, Effect, ExploitResults, ExploitRound, Findings, Grid, HardFleet, Procedure, Start, Study,
    StudyPlan, StudyResults, SweepPoint, TrainResults, TrainingPoint, TuneResults, TuneTest, Vary,
};
pub use table::{Table, Value};
pub use tally::{Ledger, RowFile};
pub use text::{counted, grouped, printable};

/// This program's version. It ends in `+dirty` if the build had changes that were not committed.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), env!("GUNNERY_CHANGES"));
