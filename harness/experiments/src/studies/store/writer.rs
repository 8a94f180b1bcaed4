//! Writes a study's folder as it is played, in an order that a kill at any instant cannot spoil.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{Log, Stored};
use crate::{
    Error, Ledger,
    store::{
        Folder, Manifest, NewFiles, OwnFiles, Start,
        files::{self, CHECKPOINT, MANIFEST},
        successor,
    },
    studies::config,
    studies::{Study, StudyResults, trials::Trial},
};

/// Work that took less than this is quicker to play again than to flush to the disk.
const WORTH_SYNCING: Duration = Duration::from_secs(1);
/// The folder with the settings of a trial in which a player failed, for `replay`.
const FAULTY_TRIAL: &str = "faulty-trial.partial";

pub(crate) struct StudyWriter {
    folder: PathBuf,
    /// Where it writes: the folder, or the one inside it where a newer result grows.
    place: PathBuf,
    log: File,
    new_files: NewFiles,
    /// Whether a power cut could take more than this process's own games.
    holds_earlier_work: bool,
    opened: Instant,
    synced: Instant,
}

impl StudyWriter {
    /// Prepares the folder for the trials that follow those of a log.
    pub(crate) fn open(
        folder: &mut Folder,
        study: &Study,
        log: &Log,
        start: Start<'_>,
    ) -> Result<Self, Error> {
        folder.create()?;
        let path = folder.path();
        let new_files = NewFiles::of(&config::write(study), &OwnFiles::in_folder(path));
        new_files.check_at_start(path)?;
        let holds_result = folder.holds_result() || Stored::is_finished_shard(path);
        let growing = successor::growing(path);
        let is_growing = start == Start::From(&growing);
        let place =
            if holds_result || is_growing || start == Start::AllAtOnce { growing } else { path.to_owned() };
        let holds_earlier_work = holds_result || log.len() > 0;
        let prepare = || {
            if !is_growing {
                successor::discard(path)?;
            }
            fs::create_dir_all(&place)?;
            let own = OwnFiles::in_folder(&place);
            if log.len() == 0 { own.remove_results() } else { own.remove_tables() }?;
            // Each trial is known by its own settings, so an older log does no harm beside the newer settings.
            files::replace(&place.join(MANIFEST), &config::write(study), true)?;
            files::replace(&place.join(CHECKPOINT), &log.text(), holds_earlier_work)?;
            File::options().append(true).open(place.join(CHECKPOINT))
        };
        let (log, now) = (prepare().map_err(|error| files::unusable(path, &error))?, Instant::now());
        Ok(Self {
            folder: path.to_owned(),
            place,
            log,
            new_files,
            holds_earlier_work,
            opened: now,
            synced: now,
        })
    }

    /// Adds a trial's games so far.
    pub(crate) fn append(&mut self, trial: &Trial, ledger: &Ledger) -> Result<(), Error> {
        let mut append = || {
            self.log.write_all(Log::line(trial, ledger).as_bytes())?;
            if self.synced.elapsed() > WORTH_SYNCING {
                self.log.sync_data()?;
                self.synced = Instant::now();
            }
            io::Result::Ok(())
        };
        append().map_err(|error| files::cannot_write(&self.place.join(CHECKPOINT), &error))
    }

    /// Where [`Self::keep_faulty`] writes.
    pub(crate) fn faulty_trial(&self) -> PathBuf {
        self.place.join(FAULTY_TRIAL)
    }

    /// Saves a trial's own rules and fleets, so that the command in a fault's message can be run.
    pub(crate) fn keep_faulty(&self, trial: &Trial) {
        let (folder, settings) = (self.faulty_trial(), Manifest::write(&trial.experiment));
        // The fault is the error to report, whatever becomes of this.
        let _ = fs::create_dir_all(&folder)
            .and_then(|()| files::replace(&folder.join(MANIFEST), &settings, false));
    }

    /// Writes a finished study's files, and puts them in place of any older result.
    pub(crate) fn close(self, log: &Log, results: &StudyResults) -> Result<(), Error> {
        self.new_files.check_at_end(&self.folder)?;
        let faulty = self.faulty_trial();
        drop(self.log);
        publish(&self.place, log, results, self.holds_earlier_work || self.opened.elapsed() > WORTH_SYNCING)?;
        let tidy = || {
            if faulty.exists() {
                fs::remove_dir_all(&faulty)?;
            }
            if self.place == self.folder { Ok(()) } else { successor::promote(&self.folder) }
        };
        tidy().map_err(|error| files::cannot_write(&self.folder, &error))
    }
}

/// Writes whatever a finished study's folder still lacks. A shard has no tables: its figures are partial.
pub(crate) fn publish(folder: &Path, log: &Log, results: &StudyResults, durable: bool) -> Result<(), Error> {
    let tables = if results.study().experiment.is_part() { Vec::new() } else { results.tables() };
    let tables = tables.into_iter().rev().map(|(name, table)| (name, table.csv()));
    for (name, text) in [(CHECKPOINT, log.text())].into_iter().chain(tables) {
        let path = folder.join(name);
        if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
            files::replace(&path, &text, durable).map_err(|error| files::cannot_write(&path, &error))?;
        }
    }
    Ok(())
}
