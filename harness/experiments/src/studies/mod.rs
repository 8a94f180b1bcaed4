//! Studies: procedures that ask for one experiment after another, and draw a conclusion from their tallies.
//!
//! Each such experiment is a *trial*. A procedure is deterministic and needs no registry, so resuming, growing,
//! loading and checking a study all come down to running it again against the log of its trials.

mod config;
mod exploit;
mod identity;
mod options;
mod plan;
mod results;
pub(crate) mod store;
mod sweep;
pub(crate) mod trials;
mod tune;
mod vary;

use std::collections::BTreeMap;

pub use exploit::{ExploitResults, ExploitRound, HardFleet};
pub use plan::StudyPlan;
pub use results::{Findings, StudyResults};
pub use store::SavedStudy;
pub use sweep::SweepPoint;
pub use trials::StudyProgress;
pub use tune::{Candidate, Effect, TuneResults, TuneTest};
use vary::Key;
pub use vary::Vary;

use crate::{Experiment, Mode, StudyKind, input::RulesFile};

/// The settings of a sweep, a tuning or a search for exploits. It gives the figures of the command of that name.
///
/// ```
/// use gunnery_experiments::{Experiment, Findings, Registry, Study};
///
/// let study = Study::sweep(Experiment::run(["parity"]).games(100)).vary("board=8x8,12x12".parse()?);
/// let results = study.play(&Registry::new())?;
/// let Findings::Sweep(points) = results.findings() else { unreachable!() };
/// assert!(points[0].results.summaries()[0].mean < points[1].results.summaries()[0].mean);
/// # Ok::<(), gunnery_experiments::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Study {
    /// Its command.
    pub kind: StudyKind,
    /// The run that its trials vary. The games are for each point of a sweep, and otherwise the whole budget.
    pub experiment: Experiment,
    /// What it varies.
    pub vary: Vec<Vary>,
    /// For a varied option, the strategies of a sweep that lack it, and so play unchanged at each of its values.
    pub(crate) lacking: BTreeMap<String, Vec<String>>,
    /// The rules of each file that `rules` is varied over, by path. A path that is not here is read from the disk.
    pub(crate) rule_files: BTreeMap<String, RulesFile>,
}

impl Study {
    /// Plays a run once for each combination of the [varied](Self::vary) values.
    pub fn sweep(run: Experiment) -> Self {
        Self::of(StudyKind::Sweep, run)
    }

    /// Searches for the best options of a run's one strategy, within its games. Luck is taken out where it can be.
    pub fn tune(run: Experiment) -> Self {
        Self::of(StudyKind::Tune, Experiment { luck_adjusted: true, ..run })
    }

    /// Searches for the fleets that a run's one strategy is slowest to sink, within its games.
    pub fn exploit(run: Experiment) -> Self {
        Self::of(StudyKind::Exploit, run)
    }

    /// The default settings of a command, with no strategy yet.
    pub fn new(kind: StudyKind) -> Self {
        let run = Experiment::new(Mode::Run, Vec::<String>::new()).games(kind.default_games());
        if kind == StudyKind::Tune { Self::tune(run) } else { Self::of(kind, run) }
    }

    fn of(kind: StudyKind, experiment: Experiment) -> Self {
        Self { kind, experiment, vary: Vec::new(), lacking: BTreeMap::new(), rule_files: BTreeMap::new() }
    }

    /// Varies a key, in place of any values that it had.
    pub fn vary(mut self, vary: Vary) -> Self {
        if vary.key == Key::Rules {
            self.rule_files.clear();
        }
        match self.vary.iter_mut().find(|own| own.key == vary.key) {
            Some(own) => *own = vary,
            None => self.vary.push(vary),
        }
        self
    }

    /// Its run, with each varied placement listed among the players, so that it names every bot that takes part.
    #[doc(hidden)]
    pub fn with_every_name(&self) -> Experiment {
        let mut experiment = self.experiment.clone();
        let placements = self.vary.iter().filter(|vary| vary.key == Key::Placement);
        experiment.players.extend(placements.flat_map(|vary| vary.values().to_vec()));
        experiment
    }
}
