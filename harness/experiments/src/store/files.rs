//! The names in a result folder, and how one is replaced safely.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use super::report_files::is_report_file;
use crate::{Error, settings::FORMAT, tally::RowFile};

pub const MANIFEST: &str = "run.toml";
pub const CHECKPOINT: &str = "checkpoint.jsonl";
/// The fleets of `file` placements, which may be too many for a settings file.
pub(super) const FLEETS: &str = "fleets.toml";
pub(super) const LOCK: &str = ".lock";
pub(super) const TIMING: &str = "timing.csv";
pub(super) const PARTIAL_TIMING: &str = "timing.partial";
/// The folder, inside the tournament's, in which the newcomers' pairings are played.
pub(crate) const NEWCOMERS: &str = "newcomers.partial";
/// The files that only a finished experiment has.
const TABLES: &[&str] = &[
    "summary.csv",
    "histogram.csv",
    "comparison.csv",
    "standings.csv",
    "pairings.csv",
    "spending.csv",
    "handover.csv",
    "blunders.csv",
    "ships.csv",
    "fired.csv",
    "sweep.csv",
    "tuned.csv",
    "search.csv",
    "effects.csv",
    "exploits.csv",
];

/// Where a file lies until it is complete.
pub(super) fn draft(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

pub(crate) fn has_tables(folder: &Path) -> bool {
    TABLES.iter().any(|name| folder.join(name).exists())
}

/// Removes the tables, and any report of them, which would pass for one of the next results.
pub(crate) fn remove_tables(folder: &Path) -> io::Result<()> {
    TABLES.iter().try_for_each(|name| remove_with_draft(&folder.join(name)))?;
    fs::read_dir(folder)?.try_for_each(|entry| {
        Some(entry?.path()).filter(|file| is_report_file(file)).map_or(Ok(()), fs::remove_file)
    })
}

/// Removes every result, in an order in which a kill leaves nothing misleading.
/// The settings stay until they are replaced: a folder without them would be a stranger's.
pub(crate) fn remove_results(folder: &Path) -> io::Result<()> {
    // Most folders are new, and trying each name would be a twentieth of a short run.
    if fs::read_dir(folder)?.all(|entry| entry.is_ok_and(|entry| entry.file_name() == LOCK)) {
        return Ok(());
    }
    remove_tables(folder)?;
    let rows = RowFile::ALL.map(RowFile::name);
    [CHECKPOINT, TIMING, PARTIAL_TIMING]
        .iter()
        .chain(&rows)
        .try_for_each(|name| remove_with_draft(&folder.join(name)))
}

/// Removes the file of fleets if the folder's settings name it. Otherwise it is the user's own.
pub(crate) fn remove_stored_fleets(folder: &Path) -> io::Result<()> {
    if names_fleets(folder) { remove_with_draft(&folder.join(FLEETS)) } else { Ok(()) }
}

/// Whether a kill came between the settings and their fleets, before any game.
pub(super) fn awaits_fleets(folder: &Path) -> bool {
    !folder.join(FLEETS).exists()
        && !folder.join(CHECKPOINT).exists()
        && !has_tables(folder)
        && names_fleets(folder)
}

fn names_fleets(folder: &Path) -> bool {
    let (mut start, wanted) = (Vec::new(), format!("fleets_file = {FLEETS:?}"));
    File::open(folder.join(MANIFEST)).and_then(|file| file.take(1 << 20).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).lines().any(|line| line == wanted)
}

fn remove_with_draft(path: &Path) -> io::Result<()> {
    remove(path).and_then(|()| remove(&draft(path)))
}

/// Flushes a file to the disk. Windows asks for the right to write for that.
pub(super) fn sync(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.sync_data()
}

/// Writes beside the target and renames, so that a kill leaves the old file or the new.
/// With `durable`, so does a power cut.
pub fn replace(path: &Path, text: &str, durable: bool) -> io::Result<()> {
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
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

pub(super) fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let advice = if is_full(error) {
        "; make room, and the same command goes on from the last checkpoint"
    } else {
        ""
    };
    Error::failed(format!("cannot write {path:?}: {error}{advice}"))
}

pub(crate) fn cannot_read(path: &Path, error: &io::Error) -> Error {
    Error::failed(format!("cannot read {path:?}: {error}"))
}

/// Refuses a file from a later version of the program.
pub(crate) fn check_format(path: &Path, format: i64) -> Result<(), Error> {
    match format {
        ..=0 => Err(Error::input(format!("{path:?} has format version {format}, and versions start at 1"))),
        _ if format <= FORMAT.into() => Ok(()),
        _ => Err(Error::input(format!(
            "{path:?} has format version {format}, and this gunnery reads up to {FORMAT}: use a newer gunnery"
        ))),
    }
}

/// The folder is the wrong one to write to, unless the disk is merely full.
pub fn unusable(path: &Path, error: &io::Error) -> Error {
    match is_full(error) {
        true => cannot_write(path, error),
        false => Error::input(format!("cannot write to {path:?}: {error}; choose another --out")),
    }
}
