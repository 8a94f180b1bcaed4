//! Keeps two processes out of one folder.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::files::{self, LOCK};
use crate::Error;

/// A lock on a file in the folder. NFS passes on only those of files that are open for writing, and Windows
/// opens no folder as a file. The system drops it however the process ends.
pub struct Lock {
    path: PathBuf,
    file: Option<File>,
    /// Why the folder is not protected, if the file system cannot lock.
    pub warning: Option<String>,
}

impl Lock {
    /// Locks a folder that exists. One that cannot be written to needs no lock.
    pub fn take(folder: &Path) -> Result<Self, Error> {
        let (path, unusable) = (folder.join(LOCK), |error| files::unusable(folder, &error));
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
                    return Ok(Self { path, file: None, warning: None });
                }
                opened => opened.map_err(unusable)?,
            };
            let warning = match file.try_lock() {
                Err(TryLockError::WouldBlock) => return Err(in_use(folder)),
                Err(TryLockError::Error(error)) => Some(format!(
                    "warning: {folder:?} cannot be locked ({error}), so let no other gunnery write to it"
                )),
                // Its last holder may have removed the file since it was opened here.
                Ok(()) if !is_at(&file, &path) => continue,
                Ok(()) => None,
            };
            return Ok(Self { path, file: Some(file), warning });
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
    Error::input(format!("{folder:?} is in use by another gunnery: wait for it, or choose another --out"))
}
