//! Result folders: the settings in `run.toml`, the log of the trials, and the CSV files. `docs/files.md` describes them.
//!
//! Every command's folder is read by [`Stored`] and written by [`Writer`]. Only `migrate` knows of older formats.

mod csv_check;
mod default_path;
mod files;
mod folder;
pub(crate) mod late_entry;
mod lock;
mod log;
mod loose_tables;
mod manifest;
mod merge;
mod migrate;
mod own_files;
mod replay;
mod report_files;
mod row_check;
mod row_columns;
mod rows;
mod saved;
mod saved_rows;
mod shards;
mod snapshot;
mod stored;
mod successor;
mod timing;
mod verify;
mod writer;

use std::path::PathBuf;

pub(crate) use default_path::{SECRET_SEED, default_path};
pub use files::MANIFEST;
pub(crate) use folder::Folder;
pub(crate) use loose_tables::LooseTables;
pub(crate) use manifest::Manifest;
pub use merge::Merge;
pub use replay::Replays;
pub use report_files::{REPORT_MARKER, REPORT_PAGE, REPORT_PLOTS, write_report};
pub use row_columns::RowColumn;
pub use saved::SavedStudy;
pub use saved_rows::{DuelRow, GameRow};
pub use snapshot::Snapshot;
pub(crate) use stored::Stored;
pub use timing::Timing;
pub use verify::{Verified, Verifier};
pub(crate) use writer::{Start, Writer};

use crate::{Error, Ledger, RowFile, studies::Trial};

/// The version of a new result folder's layout. A program opens every version up to its own.
const FORMAT: u32 = 3;

/// Takes in a study's games as they are played: into a folder, or to hold them against one. `()` keeps nothing.
pub(crate) trait Keeper {
    /// The next rows of a file.
    fn add_rows(&mut self, _: RowFile, _rows: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// The trials so far, whose rows have all been added, and the bots' times in this session.
    fn save(&mut self, _trials: &[(&Trial, &Ledger)], _: &Timing) -> Result<(), Error> {
        Ok(())
    }

    /// The state of a training that is under way.
    fn save_training(&mut self, _state: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// The last such state that it took in, in this session or an earlier one.
    fn saved_training(&self) -> Option<Vec<u8>> {
        None
    }

    /// A folder from which `replay` can show a game of a trial in which a player failed.
    fn folder_for_replay(&self, _: &Trial) -> Option<PathBuf> {
        None
    }
}

impl Keeper for () {}
