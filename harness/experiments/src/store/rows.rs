//! Files such as `games.csv`, which grow as a draft and take their name when the last game is in.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::files;
use crate::{
    Error, cancel,
    tally::{Checksum, RowFile},
};

pub(super) struct RowWriter {
    path: PathBuf,
    file: File,
}

impl RowWriter {
    /// Opens the draft after the rows that the checkpoint counts, which have been found intact.
    pub(super) fn open(folder: &Path, file: RowFile, header: &str, rows: Checksum) -> Result<Self, Error> {
        let path = folder.join(file.name());
        let draft = files::draft(&path);
        let open = || {
            if rows.bytes == 0 {
                files::remove(&path)?;
                let mut file = files::create(&draft)?;
                file.write_all(header.as_bytes())?;
                return Ok(file);
            }
            files::rename(locate(folder, file), &draft)?;
            open_after(&draft, header, rows)
        };
        let file = open().map_err(|error| files::cannot_write(&path, error))?;
        Ok(Self { path, file })
    }

    pub(super) fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.file.write_all(rows).map_err(|error| files::cannot_write(&self.path, error))
    }

    pub(super) fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(|error| files::cannot_write(&self.path, error))
    }
}

/// Gives the draft, if there is one, its final name, without any rows beyond those that the checkpoint counts.
pub(super) fn publish(folder: &Path, file: RowFile, header: &str, rows: Checksum) -> Result<(), Error> {
    let path = folder.join(file.name());
    let draft = files::draft(&path);
    if !draft.exists() {
        return Ok(());
    }
    let published = open_after(&draft, header, rows).map(drop).and_then(|()| files::rename(&draft, &path));
    published.map_err(|error| files::cannot_write(&path, error))
}

/// Cuts a draft off after these rows. Windows cannot cut a file that is open for appending.
fn open_after(draft: &Path, header: &str, rows: Checksum) -> io::Result<File> {
    if draft.is_symlink() {
        return Err(io::Error::other("it is a link to another file"));
    }
    let mut file = File::options().write(true).open(draft)?;
    file.set_len(header.len() as u64 + rows.bytes)?;
    file.seek(SeekFrom::End(0))?;
    Ok(file)
}

/// The draft if there is one, or else the finished file.
pub(super) fn locate(folder: &Path, file: RowFile) -> PathBuf {
    let path = folder.join(file.name());
    Some(files::draft(&path)).filter(|draft| draft.exists()).unwrap_or(path)
}

/// A file of rows, and what a log says that it holds.
pub(super) struct Rows {
    pub(super) path: PathBuf,
    pub(super) header: &'static str,
    pub(super) checksum: Checksum,
}

impl Rows {
    /// Checks that the file starts with the header and the rows, and passes the rows on.
    pub(super) fn read(&self, mut each: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let unreadable = |error: io::Error| files::cannot_read(&self.path, &error);
        let file = File::open(&self.path).map_err(unreadable)?;
        let mut start = Vec::new();
        (&file).take(self.header.len() as u64).read_to_end(&mut start).map_err(unreadable)?;
        let mut reader = BufReader::with_capacity(1 << 20, file.take(self.checksum.bytes));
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
        if start == self.header.as_bytes() && found == self.checksum { Ok(()) } else { Err(self.disagrees()) }
    }

    /// Checks that the file is as long as the header and the rows.
    pub(super) fn check_length(&self) -> Result<(), Error> {
        let file = fs::metadata(&self.path).map_err(|error| files::cannot_read(&self.path, &error))?;
        if file.len() == self.length() { Ok(()) } else { Err(self.disagrees()) }
    }

    /// Checks that the file holds them, and no more.
    pub(super) fn check_whole(&self) -> Result<(), Error> {
        self.check_length().and_then(|()| self.read(|_| Ok(())))
    }

    /// The rows without their ends, once they have been found intact.
    pub(super) fn lines(self) -> Result<impl Iterator<Item = Result<String, Error>>, Error> {
        self.read(|_| Ok(()))?;
        let opened = File::open(&self.path).map_err(|error| files::cannot_read(&self.path, &error))?;
        let lines = BufReader::new(opened.take(self.length())).lines().skip(1);
        Ok(lines.map(move |line| line.map_err(|error| files::cannot_read(&self.path, &error))))
    }

    fn length(&self) -> u64 {
        self.header.len() as u64 + self.checksum.bytes
    }

    fn disagrees(&self) -> Error {
        Error::failed(format!("{:?} was changed or cut short: it does not match the checkpoint", self.path))
    }
}
