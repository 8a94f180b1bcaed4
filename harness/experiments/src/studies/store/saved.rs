//! Opens a study's folder, and holds it against games that are played again.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::Log;
use crate::{
    Error,
    execute::SpotCheck,
    store::{MANIFEST, Manifest, files::CHECKPOINT, revisions, successor},
    studies::config,
    studies::{Study, StudyKind, StudyPlan, StudyResults, plan, store::replay::Replayed},
    text::counted,
};

/// How long a quick check goes on starting samples.
const QUICK_TIME: Duration = Duration::from_millis(1500);

/// What a study's folder holds, finished or not.
pub(crate) struct Stored {
    pub(crate) path: PathBuf,
    pub(crate) study: Study,
    version: String,
    format: u32,
    pub(crate) log: Log,
    pub(crate) replayed: Replayed,
}

impl Stored {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let Some(kind) = StudyKind::in_folder(path) else {
            let mode = Manifest::in_folder(path)?.experiment.mode;
            return Err(Error::input(format!("{path:?} holds a different run: its command is {mode}")));
        };
        let manifest = path.join(MANIFEST);
        let (study, version, format) = config::read(&manifest, kind)?;
        let log = Log::read(path)?;
        let replayed = plan::check_settings(&study).and_then(|()| Replayed::new(&study, &log));
        let replayed = replayed.map_err(|error| Error::input(format!("{manifest:?}: {error}")))?;
        Ok(Self { path: path.to_owned(), study, version, format, log, replayed })
    }

    /// A finished shard has no tables to show that it is a result.
    pub(super) fn is_finished_shard(path: &Path) -> bool {
        let study = || config::read(&path.join(MANIFEST), StudyKind::Sweep);
        study().is_ok_and(|(study, ..)| study.experiment.is_part())
            && Self::read(path).is_ok_and(|stored| stored.replayed.missing.is_none())
    }
}

impl StudyKind {
    /// The kind of study that a result folder holds, if it holds one.
    pub fn in_folder(folder: impl AsRef<Path>) -> Option<Self> {
        let folder = folder.as_ref();
        config::kind_in(&folder.join(MANIFEST)).filter(|_| !successor::is_between_results(folder))
    }
}

impl Study {
    /// Reads a file for `--config` of a command, or the `run.toml` in a folder.
    ///
    /// # Errors
    /// [`Error::BadInput`] if it cannot be read, or is for another command.
    pub fn from_config(path: &Path, kind: StudyKind) -> Result<Self, Error> {
        let path = if path.is_dir() { &path.join(MANIFEST) } else { path };
        Ok(config::read(path, kind)?.0)
    }
}

/// The folder of a finished study, opened for reading. Opening it plays no game and starts no player.
pub struct SavedStudy {
    /// The folder.
    pub path: PathBuf,
    /// The version of the program that played it.
    pub version: String,
    format: u32,
    pub(super) log: Log,
    pub(crate) replayed: Replayed,
}

impl SavedStudy {
    /// Opens a whole study.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not a study's, or is damaged, unfinished or only a shard.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let saved = Self::open_part(path).map_err(Error::input)?;
        let experiment = &saved.study().experiment;
        match experiment.shard.filter(|_| experiment.is_part()) {
            Some(shard) => {
                Err(Error::input(format!("{:?} is only shard {shard}: merge the shards first", saved.path)))
            }
            None => Ok(saved),
        }
    }

    /// Opens a whole study or a shard.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not a study's, and [`Error::Failed`] if it is damaged or unfinished.
    pub fn open_part(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let Stored { version, format, log, replayed, study, .. } = Stored::read(path)?;
        let shard = study.experiment.shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
        let changed = format!("its {CHECKPOINT} does not belong to its {MANIFEST}: one of them was changed");
        let has_other_trials = log.len() > replayed.trials.len();
        match &replayed.missing {
            // A sweep that is growing also has trials beyond the first that it lacks.
            Some(trial) => Err(Error::failed(format!(
                "{path:?}{shard} is unfinished, from {trial} on: run its command again to go on{}",
                if has_other_trials { format!("\nif it was finished, {changed}") } else { String::new() }
            ))),
            None if has_other_trials => {
                Err(Error::failed(format!("{path:?} cannot be read, since {changed}")))
            }
            None => Ok(Self { path: path.to_owned(), version, format, log, replayed }),
        }
    }

    /// Its figures.
    pub fn results(&self) -> &StudyResults {
        &self.replayed.results
    }

    /// Its settings. Playing them starts any bots that they name, so look before you play a stranger's.
    pub fn study(&self) -> &Study {
        self.results().study()
    }

    /// The command that plays it again, from inside its folder.
    pub fn command(&self) -> String {
        self.study().command(Path::new(MANIFEST))
    }

    /// Checks that the tables are those of the logged trials. Returns the figures that have since been corrected.
    #[doc(hidden)]
    pub fn check_tables(&self) -> Result<Vec<String>, Error> {
        let tables = if self.study().experiment.is_part() { Vec::new() } else { self.results().tables() };
        revisions::check_tables((&self.path, self.format), &self.study().experiment, tables)
    }

    /// Checks the tables, and plays a sample of the games with a plan's players. Returns what was checked.
    #[doc(hidden)]
    pub fn check_quickly(&self, plan: &StudyPlan) -> Result<String, Error> {
        self.check_tables()?;
        match self.replayed.spot_check(plan, QUICK_TIME)? {
            (SpotCheck::Agrees(samples), _) => Ok(format!(
                "its files agree with its tallies and with {} played again",
                counted(samples, "sample")
            )),
            (SpotCheck::Differs(game), trial) => Err(Error::failed(format!(
                "the sample at game {game} of {trial} plays differently from the one stored"
            ))),
        }
    }
}
