use std::path::{Path, PathBuf};

use super::{MANIFEST, Manifest, checkpoint};
use crate::{
    Error,
    experiment::{Experiment, Ledger, Results},
};

/// The folder of a finished experiment, opened for reading. Opening it starts no player.
pub struct Saved {
    pub path: PathBuf,
    pub results: Results,
    /// The version of the program that played it.
    pub version: String,
    pub(super) ledger: Ledger,
}

impl Saved {
    /// Opens a whole experiment.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let saved = Self::open_part(path)?;
        match saved.experiment().shard.filter(|_| saved.experiment().is_part()) {
            Some(shard) => {
                Err(Error::input(format!("{path:?} is only shard {shard}: merge the shards first")))
            }
            None => Ok(saved),
        }
    }

    /// Opens a whole experiment or a shard.
    pub(super) fn open_part(path: &Path) -> Result<Self, Error> {
        let Manifest { experiment, version, .. } = Manifest::in_folder(path)?;
        let ledger = checkpoint::read(path, &experiment).map_err(Error::input)?;
        let ledger = ledger.unwrap_or_else(|| Ledger::new(&experiment));
        if !ledger.is_finished(&experiment) {
            return Err(Error::input(unfinished(path, &experiment, &ledger)));
        }
        Ok(Self { path: path.to_owned(), results: Results::new(&experiment, &ledger), version, ledger })
    }

    pub fn experiment(&self) -> &Experiment {
        &self.results.experiment
    }

    /// The command that plays it again, from inside its folder.
    pub fn command(&self) -> String {
        self.experiment().command(Path::new(MANIFEST))
    }
}

pub(super) fn unfinished(path: &Path, experiment: &Experiment, ledger: &Ledger) -> String {
    let shard = experiment.shard.map(|shard| format!(" (shard {shard})")).unwrap_or_default();
    let (played, range) = (ledger.count(), experiment.range());
    let wanted = range.end - range.start;
    format!(
        "{path:?}{shard} is unfinished, with {played} of {wanted} games saved: run its command again to go on"
    )
}
