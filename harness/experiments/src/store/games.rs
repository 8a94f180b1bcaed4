//! `games.csv`, which grows as a draft and takes its name when the last game is in.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use super::files::{self, GAMES};
use crate::{
    Error, cancel,
    experiment::{Checksum, Mode},
};

pub(super) struct GamesWriter {
    path: PathBuf,
    file: File,
}

impl GamesWriter {
    /// Opens the draft after the rows that the checkpoint counts, which [`check`] has found intact.
    pub(super) fn open(folder: &Path, mode: Mode, rows: Checksum) -> Result<Self, Error> {
        let path = folder.join(GAMES);
        let (draft, header) = (files::draft(&path), mode.games_header());
        let open = || {
            if rows.bytes == 0 {
                files::remove(&path)?;
                let mut file = files::create(&draft)?;
                file.write_all(header.as_bytes())?;
                return Ok(file);
            }
            fs::rename(locate(folder), &draft)?;
            open_after(&draft, mode, rows)
        };
        let file = open().map_err(|error| files::cannot_write(&path, &error))?;
        Ok(Self { path, file })
    }

    pub(super) fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.file.write_all(rows).map_err(|error| files::cannot_write(&self.path, &error))
    }

    pub(super) fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(|error| files::cannot_write(&self.path, &error))
    }
}

/// Gives the draft, if there is one, its final name, without any rows beyond those that the checkpoint counts.
pub(super) fn publish(folder: &Path, mode: Mode, rows: Checksum) -> Result<(), Error> {
    let path = folder.join(GAMES);
    let draft = files::draft(&path);
    if !draft.exists() {
        return Ok(());
    }
    let published = open_after(&draft, mode, rows).and_then(|_| fs::rename(&draft, &path));
    published.map_err(|error| files::cannot_write(&path, &error))
}

/// Cuts a draft off after these rows.
fn open_after(draft: &Path, mode: Mode, rows: Checksum) -> io::Result<File> {
    if draft.is_symlink() {
        return Err(io::Error::other("it is a link to another file"));
    }
    let file = OpenOptions::new().append(true).open(draft)?;
    file.set_len(length(mode, rows))?;
    Ok(file)
}

fn length(mode: Mode, rows: Checksum) -> u64 {
    mode.games_header().len() as u64 + rows.bytes
}

/// The draft if there is one, or else the finished file.
pub(super) fn locate(folder: &Path) -> PathBuf {
    let path = folder.join(GAMES);
    Some(files::draft(&path)).filter(|draft| draft.exists()).unwrap_or(path)
}

/// Checks that a file starts with the header and with rows of this checksum, and passes the rows on.
pub(super) fn check(
    path: &Path,
    mode: Mode,
    rows: Checksum,
    mut each: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let unreadable = |error: io::Error| files::cannot_read(path, &error);
    let file = File::open(path).map_err(unreadable)?;
    let mut header = Vec::new();
    let wanted = mode.games_header().as_bytes();
    (&file).take(wanted.len() as u64).read_to_end(&mut header).map_err(unreadable)?;
    let mut reader = BufReader::with_capacity(1 << 20, file.take(rows.bytes));
    let mut found = Checksum::default();
    while let block @ [_, ..] = reader.fill_buf().map_err(unreadable)? {
        if cancel::requested() {
            return Err(Error::Interrupted);
        }
        found.append(Checksum::of(block));
        each(block)?;
        let length = block.len();
        reader.consume(length);
    }
    if header == wanted && found == rows { Ok(()) } else { Err(disagrees(path)) }
}

/// Checks that a file is as long as the header and these rows.
pub(super) fn check_length(path: &Path, mode: Mode, rows: Checksum) -> Result<(), Error> {
    let file = fs::metadata(path).map_err(|error| files::cannot_read(path, &error))?;
    if file.len() == length(mode, rows) { Ok(()) } else { Err(disagrees(path)) }
}

fn disagrees(path: &Path) -> Error {
    Error::failed(format!("{path:?} was changed or cut short: it does not match the checkpoint"))
}
