use std::path::Path;

use super::{Stored, Timing, migrate};
use crate::{Error, Study, StudyResults};

/// The folder of any finished command, opened for reading. Opening it plays no game and starts no player.
pub struct SavedStudy {
    pub(super) stored: Stored,
    pub(super) results: StudyResults,
}

impl SavedStudy {
    /// Opens a whole result, of any format so far.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not a result, or is damaged, unfinished or only a shard.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (saved, path) = (Self::open_part(&path)?, path.as_ref());
        let experiment = &saved.study().experiment;
        match experiment.shard.filter(|_| experiment.is_part()) {
            Some(shard) => Err(bad_input!("{path:?} is only shard {shard}: merge the shards first")),
            None => Ok(saved),
        }
    }

    /// Opens a whole result or a shard.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not a result, or is damaged or unfinished.
    pub fn open_part(path: impl AsRef<Path>) -> Result<Self, Error> {
        let stored = Stored::read_finished(path.as_ref())?;
        Ok(Self { results: stored.results()?, stored })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.stored.path
    }

    /// The version of the program that played it.
    pub fn version(&self) -> &str {
        &self.stored.version
    }

    /// Its figures.
    pub fn results(&self) -> &StudyResults {
        &self.results
    }

    /// For each of its tables whose method has changed since it was written, how that differs from [`Self::results`].
    pub fn corrections(&self) -> Vec<String> {
        if !migrate::is_needed(&self.stored) {
            return Vec::new();
        }
        // A table that was edited is for `verify` to find.
        self.stored.check_tables(&self.results).unwrap_or_default()
    }

    /// Its settings. Playing them starts any bots that they name, so look before you play a stranger's.
    pub fn study(&self) -> &Study {
        &self.stored.study
    }

    /// How fast the bots of a tournament replied.
    pub fn timing(&self) -> Timing {
        Timing::read(self.path())
    }
}
