//! Keeps two processes out of one folder.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process,
    sync::{Mutex, PoisonError},
};

use super::files::{self, LOCK};
use crate::{Error, message::setting};

/// The folders that are locked, each with its process, since a forked one inherits this list. The system's locks
/// belong to the whole process: they do not keep its threads apart, and closing the file anywhere in it drops them.
static HELD: Mutex<Vec<(u32, PathBuf)>> = Mutex::new(Vec::new());

/// An entry in [`HELD`], until it is dropped.
struct Held((u32, PathBuf));

impl Held {
    fn take(folder: &Path) -> Result<Self, Error> {
        let entry = (process::id(), folder.canonicalize().map_err(|error| files::unusable(folder, error))?);
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        if held.contains(&entry) {
            return Err(in_use(folder));
        }
        held.push(entry.clone());
        Ok(Self(entry))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        HELD.lock().unwrap_or_else(PoisonError::into_inner).retain(|entry| *entry != self.0);
    }
}

/// A lock on a file in the folder. NFS passes on only those of files that are open for writing, and Windows
/// opens no folder as a file. The system drops it however the process ends.
pub(super) struct Lock {
    path: PathBuf,
    file: Option<File>,
    /// It goes after the file is closed.
    _held: Held,
    /// Why the folder is not protected, if the file system cannot lock.
    pub(super) warning: Option<String>,
}

impl Lock {
    /// Locks a folder that exists. One that cannot be written to needs no lock.
    pub(super) fn take(folder: &Path) -> Result<Self, Error> {
        let (path, unusable) = (folder.join(LOCK), |error| files::unusable(folder, error));
        let _held = Held::take(folder)?;
        if path.is_symlink() {
            return Err(unusable(io::Error::other(format!("{LOCK} is a link to another file"))));
        }
        loop {
            let file = match File::options().write(true).create(true).truncate(false).open(&path) {
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
                    ) && !path.exists() =>
                {
                    return Ok(Self { path, file: None, _held, warning: None });
                }
                opened => opened.map_err(unusable)?,
            };
            let warning = match try_lock(&file) {
                Err(TryLockError::WouldBlock) => return Err(in_use(folder)),
                Err(TryLockError::Error(error)) => Some(format!(
                    "warning: {folder:?} cannot be locked ({error}), so let no other gunnery write to it"
                )),
                // Its last holder may have removed the file since it was opened here.
                Ok(()) if !is_at(&file, &path) => continue,
                Ok(()) => None,
            };
            return Ok(Self { path, file: Some(file), _held, warning });
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.file.is_some() {
            // One that is left behind does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// A forked worker would inherit the lock of `File::try_lock`, and keep it after its parent was killed.
#[cfg(unix)]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    use rustix::{fs, io::Errno};
    fs::fcntl_lock(file, fs::FlockOperation::NonBlockingLockExclusive).map_err(|error| match error {
        Errno::AGAIN | Errno::ACCESS => TryLockError::WouldBlock,
        other => TryLockError::Error(other.into()),
    })
}

#[cfg(not(unix))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let number = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|metadata| metadata.ino());
    number(file.metadata()) == number(fs::metadata(path))
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}

pub(super) fn in_use(folder: &Path) -> Error {
    bad_input!("{folder:?} is in use by another gunnery: wait for it, or choose another ", setting("out"))
}
