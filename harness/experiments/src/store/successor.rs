//! A finished result stays until a newer one replaces it whole. The newer one grows in a folder inside it.
//!
//! That folder's name says how far the replacement has come, so that the next claim can finish one that was killed.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{files, own_files::OwnFiles};

const GROWING: &str = "next.partial";
/// The newer result is whole, and the old files are being removed.
const CLEARING: &str = "next.ready";
/// The old files are gone, and the newer ones are being moved up.
const MOVING: &str = "next.moving";

pub(super) const NAMES: [&str; 3] = [GROWING, CLEARING, MOVING];

/// Where the newer result grows.
pub(super) fn growing(folder: &Path) -> PathBuf {
    folder.join(GROWING)
}

/// Gives up a newer result that is not whole.
pub(super) fn discard(folder: &Path) -> io::Result<()> {
    files::remove_folder(&growing(folder))
}

/// Puts the newer result, which is whole, in place of the old.
pub(super) fn promote(folder: &Path) -> io::Result<()> {
    files::rename(growing(folder), folder.join(CLEARING))?;
    finish_promotion(folder)
}

/// Whether a kill has left the folder between two results.
pub(super) fn is_between_results(folder: &Path) -> bool {
    folder.join(CLEARING).exists() || folder.join(MOVING).exists()
}

pub(super) fn finish_promotion(folder: &Path) -> io::Result<()> {
    let (clearing, moving) = (folder.join(CLEARING), folder.join(MOVING));
    if clearing.exists() {
        OwnFiles::in_folder(folder).remove_results()?;
        files::rename(&clearing, &moving)?;
    }
    if moving.exists() {
        for entry in fs::read_dir(&moving)?.collect::<Result<Vec<_>, _>>()? {
            files::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        fs::remove_dir(&moving)?;
    }
    Ok(())
}
