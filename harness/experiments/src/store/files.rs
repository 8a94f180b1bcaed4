//! The names in a result folder, and how one is replaced safely.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::FORMAT;
use crate::{Error, error::is_full, message::setting};

/// The name of a folder's settings file.
pub const MANIFEST: &str = "run.toml";
/// The log of the trials.
pub(super) const CHECKPOINT: &str = "checkpoint.jsonl";
/// The fleets of `file` placements, which may be too many for a settings file.
pub(super) const FLEETS: &str = "fleets.toml";
pub(super) const LOCK: &str = ".lock";
pub(super) const TIMING: &str = "timing.csv";
pub(super) const PARTIAL_TIMING: &str = "timing.partial";
/// All that a training needs to go on.
pub(super) const TRAINING: &str = "training.partial";
/// The folder, inside the tournament's, in which the newcomers' pairings are played.
pub(super) const NEWCOMERS: &str = "newcomers.partial";

/// Where a file lies until it is complete.
pub(super) fn draft(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// Flushes a file to the disk. Windows asks for the right to write for that.
pub(super) fn sync(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.sync_data()
}

/// Writes beside the target and renames, so that a kill leaves the old file or the new.
/// With `durable`, so does a power cut.
pub(super) fn replace(path: &Path, text: &(impl AsRef<[u8]> + ?Sized), durable: bool) -> io::Result<()> {
    let draft = draft(path);
    let write = || {
        let mut file = create(&draft)?;
        file.write_all(text.as_ref())?;
        if durable {
            file.sync_data()?;
        }
        rename(&draft, path)
    };
    write().inspect_err(|_| {
        // It would take up room on a disk that may be full.
        let _ = fs::remove_file(&draft);
    })
}

/// On Windows a virus scanner or an indexer may hold a new file for a moment, and then it cannot be renamed.
pub(super) fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        cfg!(windows)
            && (error.kind() == ErrorKind::PermissionDenied
                || error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    for doublings in 0..8 {
        match fs::rename(&from, &to) {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(8 << doublings)),
            done => return done,
        }
    }
    fs::rename(from, to)
}

/// Copies a file in the same way.
pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let draft = draft(to);
    io::copy(&mut File::open(from)?, &mut create(&draft)?)?;
    sync(&draft).and_then(|()| rename(&draft, to))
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

/// Removes a folder, with all that it holds, if it is there.
pub(super) fn remove_folder(path: &Path) -> io::Result<()> {
    if path.exists() { fs::remove_dir_all(path) } else { Ok(()) }
}

pub(super) fn cannot_write(path: &Path, source: io::Error) -> Error {
    Error::CannotWrite { path: path.to_owned(), source }
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> Error {
    Error::failed(format!("cannot read {path:?}: {error}"))
}

/// Refuses a file from a later version of the program.
pub(super) fn check_format(path: &Path, format: u32) -> Result<(), Error> {
    match format {
        0 => Err(bad_input!("{path:?} has format version 0, and versions start at 1")),
        1..=FORMAT => Ok(()),
        _ => Err(bad_input!(
            "{path:?} has format version {format}, and this gunnery reads up to {FORMAT}: use a newer gunnery"
        )),
    }
}

/// The folder is the wrong one to write to, unless the disk is merely full.
pub(super) fn unusable(path: &Path, error: io::Error) -> Error {
    match is_full(&error) {
        true => cannot_write(path, error),
        false => bad_input!("cannot write to {path:?}: {error}; choose another ", setting("out")),
    }
}
