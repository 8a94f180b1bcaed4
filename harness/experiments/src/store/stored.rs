//! Reads a folder of any command and any format, finished or not. It changes nothing, and starts no player.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::{Manifest, csv_check::CsvCheck, files::MANIFEST, log::Log, migrate, rows};
use crate::{
    Error, Ledger, Procedure, RowFile, Study, StudyResults,
    execute::Digests,
    studies::Played,
    tally::{Checksum, Tally},
    text::counted,
};

/// What a result folder holds, in today's terms.
pub(crate) struct Stored {
    pub(crate) path: PathBuf,
    pub(crate) study: Study,
    /// The version of the program that wrote it.
    pub(super) version: String,
    /// The format of its settings and tables.
    pub(super) format: u32,
    /// Absent until the first checkpoint.
    pub(crate) log: Option<Log>,
    /// Whether the log has every game that the settings ask for.
    pub(crate) is_finished: bool,
    /// A copy of its rows in today's columns, if its own have others.
    pub(super) migrated_rows: Option<TempDir>,
}

impl Stored {
    /// A damaged log is [`Error::Failed`], and anything else a refusal.
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let mut manifest = Manifest::in_folder(path)?;
        let (version, format) = (manifest.stamp.version.take().unwrap_or_default(), manifest.stamp.format);
        let study = manifest.study(&path.join(MANIFEST))?;
        let log = Log::read(path, &study)?;
        let due = study.fixed_trials()?.len();
        let is_finished = log.as_ref().is_some_and(|log| {
            log.is_closed && log.trials.len() >= due && log.trials.iter().all(|it| it.is_finished())
        });
        let format = format.expect("a study's file has a format");
        let mut stored =
            Self { path: path.to_owned(), study, version, format, log, is_finished, migrated_rows: None };
        migrate::rows(&mut stored)?;
        Ok(stored)
    }

    /// The settings alone of a folder that may hold a large log.
    pub(crate) fn study_in(path: &Path) -> Result<Study, Error> {
        Manifest::in_folder(path)?.study(&path.join(MANIFEST))
    }

    /// Refuses a folder that is damaged or unfinished.
    pub(super) fn read_finished(path: &Path) -> Result<Self, Error> {
        let stored = Self::read(path).map_err(Error::into_refusal)?;
        if stored.is_finished { Ok(stored) } else { Err(Error::input(stored.unfinished())) }
    }

    pub(crate) fn trials(&self) -> &[Played] {
        self.log.as_ref().map_or(&[], |log| &log.trials)
    }

    /// The ledger of a single experiment, if it has saved any.
    pub(crate) fn ledger(&self) -> Option<&Ledger> {
        self.trials().first().filter(|_| self.study.is_single()).map(|only| &only.ledger)
    }

    pub(crate) fn has_games(&self) -> bool {
        self.trials().iter().any(|it| it.ledger.count() > 0)
    }

    /// Why some of today's players cannot be taken for those that played it, as in "mine has changed".
    pub(crate) fn change_of_players(&self, now: &Digests) -> Option<String> {
        now.change_since(&self.log.as_ref()?.digests)
    }

    /// Whether some duels came without their records, which leaves gaps in the rows.
    pub(super) fn lacks_records(&self) -> bool {
        self.ledger().is_some_and(|ledger| ledger.tallies().any(Tally::lacks_records))
    }

    pub(crate) fn results(&self) -> Result<StudyResults, Error> {
        StudyResults::new(&self.study, self.trials(), self.is_finished)
    }

    /// How far an unfinished study has come, and how to go on.
    pub(super) fn unfinished(&self) -> String {
        let Self { path, study, .. } = self;
        let shard = study.experiment.shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
        let (saved, due) = (study.games_in(self.trials()), study.most_games());
        // A training's games are not in the log until its test begins.
        let extent = match study.procedure {
            Procedure::Train(_) if saved == 0 => "before its test".to_owned(),
            _ => format!("with {saved} of {due} games saved"),
        };
        format!("{path:?}{shard} is unfinished, {extent}: run its command again to go on")
    }

    /// Makes its trials those of a study that goes on from them, unless some would be lost.
    pub(crate) fn carry_to(&mut self, next: &Study) -> Result<(), Error> {
        let different = |how: String| Error::input(format!("{:?} holds a different run: {how}", self.path));
        if let Some(how) = self.study.obstacle_to(next)? {
            return Err(different(how));
        }
        let fixed = next.fixed_trials()?;
        let by_key: HashMap<_, _> = fixed.iter().map(|trial| (trial.key(), trial)).collect();
        for played in self.log.iter_mut().flat_map(|log| &mut log.trials) {
            let Some(&trial) = by_key.get(&played.trial.key()) else { continue };
            let (games, due) = (counted(played.ledger.count(), "game"), trial.experiment.games);
            if !played.ledger.fits(&trial.experiment) {
                return Err(different(format!("it has played {games}, more than {due}")));
            }
            if due != played.trial.experiment.games || !played.is_finished() {
                played.ledger.reopen(&trial.experiment);
            }
            played.trial = trial.clone();
        }
        Ok(())
    }

    /// Holds its files against some results. Returns the first difference of each table that differs only where
    /// a method has changed since its format.
    pub(super) fn check_tables(&self, results: &StudyResults) -> Result<Vec<String>, Error> {
        let mut corrections = Vec::new();
        for (file, text) in results.files_of_weights() {
            let path = self.path.join(file);
            if fs::read_to_string(&path).ok().as_ref() != text {
                let cause = if path.exists() { "is not what the training made" } else { "is missing" };
                return Err(Error::failed(format!("{path:?} {cause}")));
            }
        }
        for (file, table) in results.saved_tables() {
            let text = table.csv();
            if let Err(difference) = CsvCheck::whole(self.path.join(file), &text) {
                corrections.push(migrate::excuse(self, file, &text, difference)?);
            }
        }
        Ok(corrections)
    }

    /// The folder with its files of rows.
    pub(super) fn rows_folder(&self) -> &Path {
        self.migrated_rows.as_ref().map_or(&self.path, TempDir::path)
    }

    /// One of its files of rows, which may be a draft.
    pub(super) fn rows(&self, file: RowFile) -> rows::Rows {
        let checksum = self.ledger().map_or_else(Checksum::default, |ledger| ledger.checksum(file));
        rows::Rows {
            path: rows::locate(self.rows_folder(), file),
            header: file.header(&self.study.experiment),
            checksum,
        }
    }

    /// Checks that each file of rows starts with those that the log counts.
    pub(crate) fn check_rows(&self) -> Result<(), Error> {
        let mut files = RowFile::of(&self.study.experiment).filter(|_| self.has_games());
        files.try_for_each(|file| self.rows(file).read(|_| Ok(())))
    }
}
