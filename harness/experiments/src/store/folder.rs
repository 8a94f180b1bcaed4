//! Claims a folder for an experiment: it is locked, and holds nothing that would be lost.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    Checkpoint, Lock, Manifest, OwnFiles, checkpoint,
    files::{self, MANIFEST},
    lock, rows, successor,
};
use crate::{Error, Experiment, execute::Plan, tally::RowFile};

/// A folder that this process may write to.
pub struct Folder {
    path: PathBuf,
    /// Absent until the folder exists.
    lock: Option<Lock>,
}

/// Games that a folder holds of an experiment.
pub(crate) struct StoredGames {
    /// The folder itself, or the one inside it where a newer result grows.
    pub(crate) place: PathBuf,
    /// The experiment's plan, with the format and the names of these games.
    pub(crate) plan: Plan,
    pub(crate) checkpoint: Checkpoint,
    /// Whether nothing is left to do but to write the tables.
    pub(crate) is_finished: bool,
}

impl Folder {
    /// Locks the folder if it exists, and finishes a replacement of its result that a kill cut short.
    pub fn claim(path: &Path) -> Result<Self, Error> {
        if path.as_os_str().is_empty() || path.is_file() {
            return Err(Error::input(format!("{path:?} is not a folder: choose another --out")));
        }
        let lock = path.is_dir().then(|| Lock::take(path)).transpose()?;
        successor::finish_promotion(path).map_err(|error| files::cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What to say if the folder could not be locked.
    pub fn warning(&self) -> Option<&str> {
        self.lock.as_ref()?.warning.as_deref()
    }

    /// The error for a folder whose contents would be lost.
    pub fn refusal(reason: impl std::fmt::Display) -> Error {
        Error::input(format!("{reason}\nchoose another --out, or pass --force to start afresh there"))
    }

    /// The games of a plan that the folder itself holds. It is an error if it holds anything else.
    pub(crate) fn earlier(&self, plan: &Plan) -> Result<Option<StoredGames>, Error> {
        if self.is_empty()? { Ok(None) } else { earlier(&self.path, plan) }
    }

    /// The games of a plan that were played towards replacing the folder's result.
    pub(crate) fn earlier_successor(&self, plan: &Plan) -> Result<Option<StoredGames>, Error> {
        match earlier(&successor::growing(&self.path), plan) {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            found => Ok(found.ok().flatten()),
        }
    }

    /// Makes the folder if it is not there yet.
    pub fn create(&mut self) -> Result<(), Error> {
        if self.lock.is_none() {
            fs::create_dir_all(&self.path).map_err(|error| files::unusable(&self.path, &error))?;
            self.lock = Some(Lock::take(&self.path)?);
            if !self.is_empty()? {
                return Err(lock::in_use(&self.path));
            }
        }
        Ok(())
    }

    /// Whether it holds nothing but what a kill during the very first write may leave.
    pub fn is_empty(&self) -> Result<bool, Error> {
        if self.lock.is_none() {
            return Ok(true);
        }
        let draft = files::draft(MANIFEST.as_ref());
        let is_leftover = |name: &Path| {
            name == draft
                || name == files::NEWCOMERS
                || name == files::LOCK
                || successor::NAMES.iter().any(|own| name == *own)
        };
        let mut entries = fs::read_dir(&self.path).map_err(|error| files::unusable(&self.path, &error))?;
        Ok(entries.all(|entry| entry.is_ok_and(|entry| is_leftover(entry.file_name().as_ref()))))
    }

    /// Whether it holds a result that must stay until a newer one is whole.
    pub fn holds_result(&self) -> bool {
        let is_finished = || {
            let experiment = Manifest::in_folder(&self.path).ok()?.experiment;
            Some(checkpoint::read(&self.path, &experiment).ok()??.ledger.is_finished(&experiment))
        };
        OwnFiles::in_folder(&self.path).has_tables() || is_finished() == Some(true)
    }
}

fn earlier(path: &Path, plan: &Plan) -> Result<Option<StoredGames>, Error> {
    if !path.join(MANIFEST).exists() {
        return Err(Error::input(format!("{path:?} holds other files")));
    }
    let own = OwnFiles::in_folder(path);
    if own.awaits_fleets() {
        return Ok(None);
    }
    let saved = Manifest::in_folder(path)?.experiment;
    let mut plan = plan.clone();
    plan.adopt(&saved);
    let experiment = plan.experiment();
    let different = |how: String| Err(Error::input(format!("{path:?} holds a different run: {how}")));
    if let Some(difference) = saved.difference(experiment) {
        return different(difference);
    }
    let shard = |it: &Experiment| match it.shard {
        Some(shard) => format!("shard {shard} of {} games", it.games),
        None => "a whole run".to_owned(),
    };
    if shard(&saved) != shard(experiment) {
        return different(format!("it is {}, not {}", shard(&saved), shard(experiment)));
    }
    let Some(checkpoint) = checkpoint::read(path, &saved)? else {
        return Ok(None);
    };
    let ledger = &checkpoint.ledger;
    if !ledger.fits(experiment) {
        return different(format!("it has played {} games, more than {}", ledger.count(), experiment.games));
    }
    for file in RowFile::of(experiment).filter(|_| ledger.count() > 0) {
        rows::check(&rows::locate(path, file), file.header(experiment), ledger.checksum(file), |_| Ok(()))?;
    }
    let is_finished = saved.games == experiment.games && ledger.is_finished(experiment);
    Ok(Some(StoredGames { place: path.to_owned(), plan, checkpoint, is_finished }))
}
