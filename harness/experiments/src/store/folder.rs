//! Claims a folder for writing: it is locked, and holds nothing that would be lost.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    Stored,
    files::{self, CHECKPOINT, MANIFEST},
    lock::{self, Lock},
    own_files::OwnFiles,
    successor,
};
use crate::{
    Error,
    message::{setting, switch},
};

/// A folder that this process may write to.
pub(crate) struct Folder {
    path: PathBuf,
    /// Absent until the folder exists.
    lock: Option<Lock>,
}

impl Folder {
    /// Locks the folder if it exists, and finishes a replacement of its result that a kill cut short.
    pub(crate) fn claim(path: &Path) -> Result<Self, Error> {
        if path.as_os_str().is_empty() || path.is_file() {
            return Err(bad_input!("{path:?} is not a folder: choose another ", setting("out")));
        }
        let lock = path.is_dir().then(|| Lock::take(path)).transpose()?;
        successor::finish_promotion(path).map_err(|error| files::cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// What to say if the folder could not be locked.
    pub(crate) fn warning(&self) -> Option<&str> {
        self.lock.as_ref()?.warning.as_deref()
    }

    /// The error for a folder whose contents would be lost, from the one that says what they are.
    pub(crate) fn refusal(reason: Error) -> Error {
        match reason {
            Error::Interrupted => reason,
            _ => bad_input!(
                reason.message(),
                "\nchoose another ",
                setting("out"),
                ", or pass ",
                switch("force"),
                " to start afresh there"
            ),
        }
    }

    /// The study that it holds, unless it is empty. It is an error if it holds anything else.
    pub(crate) fn stored(&self) -> Result<Option<Stored>, Error> {
        if self.is_empty()? {
            return Ok(None);
        }
        if !self.path.join(MANIFEST).exists() {
            return Err(Error::input(format!("{:?} holds other files", self.path)));
        }
        match Stored::read(&self.path) {
            Err(_) if OwnFiles::in_folder(&self.path).awaits_fleets() => Ok(None),
            Ok(Stored { log: None, .. }) if OwnFiles::in_folder(&self.path).holds_result => {
                Err(bad_input!(format!("{:?} has tables, but no {CHECKPOINT} to go on from", self.path)))
            }
            read => read.map(Some),
        }
    }

    /// The study that is being played to replace its result, if there is one that can be read.
    pub(crate) fn successor(&self) -> Option<Stored> {
        Stored::read(&successor::growing(&self.path)).ok()
    }

    /// Makes the folder if it is not there yet.
    pub(super) fn create(&mut self) -> Result<(), Error> {
        if self.lock.is_none() {
            fs::create_dir_all(&self.path).map_err(|error| files::unusable(&self.path, error))?;
            self.lock = Some(Lock::take(&self.path)?);
            if !self.is_empty()? {
                return Err(lock::in_use(&self.path));
            }
        }
        Ok(())
    }

    /// Whether it holds nothing but what a kill during the very first write may leave.
    fn is_empty(&self) -> Result<bool, Error> {
        if self.lock.is_none() {
            return Ok(true);
        }
        let draft = files::draft(MANIFEST.as_ref());
        let is_leftover = |name: &Path| {
            name == draft
                || [files::NEWCOMERS, files::LOCK].iter().chain(&successor::NAMES).any(|own| name == *own)
        };
        let mut entries = fs::read_dir(&self.path).map_err(|error| files::unusable(&self.path, error))?;
        Ok(entries.all(|entry| entry.is_ok_and(|entry| is_leftover(entry.file_name().as_ref()))))
    }
}
