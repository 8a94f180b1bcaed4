//! Battleship experiments: seeded games in parallel, statistics, result files, bots and the command line.
//!
//! Implement [`Shooter`] or [`Placer`] and add it to a [`Registry`]. Then either hand the registry to [`main`],
//! which gives your program the whole command line, or play an [`Experiment`] and read its [`Results`].
//!
//! ```
//! use gunnery::{Cell, Experiment, Registry, Shooter, Stream, Verdict, View};
//!
//! /// Fires beside a wounded ship, or else anywhere.
//! #[derive(Clone)]
//! struct Chaser;
//!
//! impl<const W: usize> Shooter<W> for Chaser {
//!     fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
//!         let beside = view.open_hits().neighbours() & view.untried();
//!         stream.pick(beside.or(view.untried()))
//!     }
//! }
//!
//! let registry = Registry::new().with_shooter("chaser", "Follows up its hits", Chaser);
//! let results = Experiment::compare(["random", "chaser"]).games(200).play(&registry)?;
//! assert_eq!(results.comparisons()[0].verdict, Verdict::Better);
//! # Ok::<(), gunnery::Error>(())
//! ```

pub use gunnery_cli::main;
pub use gunnery_engine::*;
pub use gunnery_experiments::{
    AcrossFleets, AdjustedDifference, AdjustedMean, Analysis, Attachment, Blocked, Blunder, BotOptions,
    BotServer, Bots, Candidate, Command, Comparison, Contest, Dealing, Device, DuelBatch, DuelRow, Effect,
    Ending, Entrant, EquilibriumProgress, EquilibriumSearch, Error, Event, Example, Executor, Experiment,
    ExploitResults, ExploitRound, FaultReport, Figure, Findings, FoundEquilibrium, GameReview, GameRow,
    GamesSource, Grade, GradedVolley, Grid, Handover, HandoverGain, HardFleet, Hide, Interval, Ledger, Merge,
    Message, Mode, Observed, OnFault, Pairing, Plan, PlayedGame, PlayedRange, Procedure, Request, Resources,
    Results, Review, ReviewError, ReviewProgress, Reviewed, Reviewer, RowFile, RulesSource, SalvoSize,
    SavedStudy, Session, Setting, Settings, Shard, Ships, ShotBreakdown, ShotsInDuels, SoloExtras, Standing,
    Start, Study, StudyOutcome, StudyPlan, StudyProgress, StudyResults, Summary, SweepPoint, Table, Timing,
    TrainResults, TrainingPoint, TuneResults, TuneTest, Value, Vary, Verdict, Verified, Verifier, Wording,
    Worker, claim_panic, read_prior, with_files,
};
pub use gunnery_strategies::*;
