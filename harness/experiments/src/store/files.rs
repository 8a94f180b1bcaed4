//! The names in a result folder, and how one is replaced safely.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use crate::Error;

pub const MANIFEST: &str = "run.toml";
pub const CHECKPOINT: &str = "checkpoint.jsonl";
pub const GAMES: &str = "games.csv";
/// The files that only a finished experiment has.
pub(super) const TABLES: [&str; 5] =
    ["summary.csv", "histogram.csv", "comparison.csv", "standings.csv", "pairings.csv"];

/// The version of the folder's layout. A program opens every version up to its own.
pub(super) const FORMAT: u32 = 1;

/// Where a file lies until it is complete.
pub(super) fn draft(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// Every name, in an order in which a kill between two removals leaves nothing misleading.
pub(super) fn all() -> impl Iterator<Item = &'static str> {
    TABLES.into_iter().chain([CHECKPOINT, GAMES, MANIFEST])
}

/// Writes beside the target and renames, so that a kill leaves the old file or the new.
/// With `durable`, so does a power cut.
pub(super) fn replace(path: &Path, text: &str, durable: bool) -> io::Result<()> {
    let draft = draft(path);
    let write = || {
        let mut file = create(&draft)?;
        file.write_all(text.as_bytes())?;
        if durable {
            file.sync_data()?;
        }
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| {
        // It would take up room on a disk that may be full.
        let _ = fs::remove_file(&draft);
    })
}

/// Makes a new file, and never writes through a link that someone left under its name.
pub(super) fn create(path: &Path) -> io::Result<File> {
    remove(path)?;
    File::create_new(path)
}

/// Removes a file if it is there.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

pub(super) fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let advice = if is_full(error) {
        "; make room, and the same command goes on from the last checkpoint"
    } else {
        ""
    };
    Error::failed(format!("cannot write {path:?}: {error}{advice}"))
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> Error {
    Error::failed(format!("cannot read {path:?}: {error}"))
}

/// Refuses a file from a later version of the program.
pub(super) fn check_format(path: &Path, format: i64) -> Result<(), Error> {
    match format {
        ..=0 => Err(Error::input(format!("{path:?} has format version {format}, and versions start at 1"))),
        _ if format <= FORMAT.into() => Ok(()),
        _ => Err(Error::input(format!(
            "{path:?} has format version {format}, and this gunnery reads up to {FORMAT}: use a newer gunnery"
        ))),
    }
}
