use std::path::{Path, PathBuf};

use super::{Checkpoint, Complaint, MANIFEST, Manifest, checkpoint};
use crate::{Error, Experiment, Results, arena::Transcript, execute::Digests, tally::Ledger};

/// The folder of a finished experiment, opened for reading. Opening it starts no player.
pub struct Saved {
    /// The folder.
    pub path: PathBuf,
    /// Its figures.
    pub results: Results,
    /// The version of the program that played it.
    pub version: String,
    pub(crate) checkpoint: Checkpoint,
}

impl Saved {
    /// Opens a whole experiment, of any format so far.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not a result, or is damaged, unfinished or only a shard.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let saved = Self::open_part(&path)?;
        match saved.experiment().shard.filter(|_| saved.experiment().is_part()) {
            Some(shard) => {
                Err(Error::input(format!("{:?} is only shard {shard}: merge the shards first", saved.path)))
            }
            None => Ok(saved),
        }
    }

    /// Opens a whole experiment or a shard.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not a result, or is damaged or unfinished.
    pub fn open_part(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let Manifest { experiment, version, .. } = Manifest::in_folder(path)?;
        let checkpoint = checkpoint::read(path, &experiment).map_err(Error::input)?;
        let checkpoint = checkpoint
            .unwrap_or_else(|| Checkpoint { ledger: Ledger::new(&experiment), digests: Digests::default() });
        if !checkpoint.ledger.is_finished(&experiment) {
            return Err(Error::input(unfinished(path, &experiment, &checkpoint.ledger)));
        }
        Ok(Self {
            path: path.to_owned(),
            results: Results::new(&experiment, &checkpoint.ledger),
            version,
            checkpoint,
        })
    }

    /// Its settings. Playing them starts any bots that they name, so look before you play a stranger's.
    pub fn experiment(&self) -> &Experiment {
        self.results.experiment()
    }

    /// The duels of each pairing that were stored in full.
    #[doc(hidden)]
    pub fn transcripts(&self) -> Vec<Vec<Transcript>> {
        self.checkpoint
            .ledger
            .total(self.experiment())
            .duels
            .into_iter()
            .map(|duel| duel.transcripts)
            .collect()
    }

    /// What its faulty bots wrote to standard error.
    #[doc(hidden)]
    pub fn complaints(&self) -> Vec<Complaint> {
        Complaint::all(self.experiment(), &self.checkpoint.ledger)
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
