//! Writes an experiment's folder as it is played, in an order that a kill at any instant cannot spoil.

use std::{
    fs::{self, File},
    time::{Duration, Instant},
};

use super::{
    Folder, Manifest, checkpoint,
    files::{self, CHECKPOINT, MANIFEST, TABLES},
    folder,
    games::{self, GamesWriter},
};
use crate::{
    Error,
    experiment::{Experiment, Ledger, Results},
};

/// Work that took less than this is quicker to play again than to flush to the disk.
const WORTH_SYNCING: Duration = Duration::from_secs(1);

pub struct Journal {
    folder: Folder,
    fingerprint: u32,
    games: Option<GamesWriter>,
    opened: Instant,
}

impl Journal {
    /// Prepares the folder for the games that follow those in the ledger.
    pub fn open(mut folder: Folder, experiment: &Experiment, ledger: &Ledger) -> Result<Self, Error> {
        folder.create()?;
        let (path, fingerprint, resumes) = (&folder.path, experiment.fingerprint(), ledger.count() > 0);
        let prepare = || {
            // Until the end there are no tables, so that partial figures never pass for final ones.
            for name in files::all().filter(|name| !resumes || TABLES.contains(name)) {
                // The old settings go last, by being replaced: a folder without them would be a stranger's.
                if name != MANIFEST {
                    files::remove(&path.join(name))?;
                }
                files::remove(&files::draft(&path.join(name)))?;
            }
            // A report of the old results would pass for one of the new.
            for entry in fs::read_dir(path)? {
                Some(entry?.path())
                    .filter(|file| super::report_files::is_report_file(file))
                    .map_or(Ok(()), fs::remove_file)?;
            }
            if resumes {
                // The ledger may have dropped a last short unit, and must say so before its rows are cut off.
                files::replace(&path.join(CHECKPOINT), &checkpoint::encode(fingerprint, ledger), true)?;
            }
            files::replace(&path.join(MANIFEST), &Manifest::write(experiment), resumes)
        };
        prepare().map_err(|error| folder::unusable(path, &error))?;
        let games = experiment.per_game.then(|| GamesWriter::open(path, experiment.mode, ledger.rows()));
        Ok(Self { games: games.transpose()?, folder, fingerprint, opened: Instant::now() })
    }

    /// Adds rows to `games.csv`.
    pub fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.games.as_mut().map_or(Ok(()), |games| games.append(rows))
    }

    /// Writes a checkpoint. Every row that the ledger counts has been appended.
    pub fn save(&self, ledger: &Ledger) -> Result<(), Error> {
        let (path, durable) = (self.folder.path.join(CHECKPOINT), self.opened.elapsed() > WORTH_SYNCING);
        if durable {
            self.games.iter().try_for_each(GamesWriter::sync)?;
        }
        let save = || {
            if durable {
                File::open(self.folder.path.join(MANIFEST))?.sync_data()?;
            }
            files::replace(&path, &checkpoint::encode(self.fingerprint, ledger), durable)
        };
        save().map_err(|error| files::cannot_write(&path, &error))
    }

    /// Saves a finished ledger, and writes its tables.
    pub fn close(self, ledger: &Ledger, results: &Results) -> Result<(), Error> {
        self.save(ledger)?;
        self.folder.publish(ledger, results)
    }
}

impl Folder {
    /// Writes whatever a finished experiment's folder still lacks. A shard has no tables: its figures are partial.
    pub fn publish(&self, ledger: &Ledger, results: &Results) -> Result<(), Error> {
        let experiment = &results.experiment;
        if experiment.per_game {
            games::publish(&self.path, experiment.mode, ledger.rows())?;
        }
        let tables = if experiment.is_part() { Vec::new() } else { results.tables() };
        let tables = tables.into_iter().rev().map(|(name, table)| (name, table.csv()));
        for (name, text) in tables {
            let path = self.path.join(name);
            if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
                files::replace(&path, &text, false).map_err(|error| files::cannot_write(&path, &error))?;
            }
        }
        Ok(())
    }
}
