use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::PathBuf,
};

use super::files;
use crate::Error;

/// The values of a line, by their columns.
pub(super) type Row = HashMap<String, String>;

/// A CSV file that is read alongside what it should hold.
pub(super) struct CsvCheck {
    path: PathBuf,
    reader: BufReader<File>,
    header: Vec<u8>,
    /// How many lines have matched.
    lines: u64,
}

impl CsvCheck {
    /// Checks that a file holds just this text.
    pub(super) fn whole(path: PathBuf, text: &str) -> Result<(), Error> {
        let mut file = Self::open(path)?;
        file.expect(text.as_bytes()).and_then(|()| file.expect_end())
    }

    /// The same, but for the values in some columns, and perhaps the order of the rows.
    /// `fits` is given each row and the one that is wanted, and may still refuse it.
    pub(super) fn apart_from(
        path: PathBuf,
        text: &str,
        columns: &[&str],
        in_any_order: bool,
        fits: impl Fn(&Row, &Row) -> bool,
    ) -> Result<(), Error> {
        let (mut file, mut found) = (Self::open(path)?, Vec::new());
        let mut wanted: Vec<_> = text.split_inclusive('\n').map(str::as_bytes).collect();
        file.expect(wanted.remove(0))?;
        let names = fields(&file.header);
        let is_free: Vec<_> = names.iter().map(|name| columns.contains(&name.as_str())).collect();
        let held = |line: &[u8]| {
            let mut values = fields(line);
            values
                .iter_mut()
                .zip(&is_free)
                .filter(|(_, is_free)| **is_free)
                .for_each(|(value, _)| value.clear());
            values
        };
        let row = |line: &[u8]| names.iter().cloned().zip(fields(line)).collect();
        while !wanted.is_empty() {
            file.next_line(&mut found)?;
            let (own, choices) = (held(&found), if in_any_order { wanted.len() } else { 1 });
            match wanted[..choices]
                .iter()
                .position(|line| held(line) == own && fits(&row(&found), &row(line)))
            {
                Some(at) => wanted.remove(at),
                None => return Err(file.difference_in(&found, wanted[0], columns)),
            };
            file.lines += 1;
        }
        file.expect_end()
    }

    pub(super) fn open(path: PathBuf) -> Result<Self, Error> {
        let file = File::open(&path).map_err(|error| files::cannot_read(&path, &error))?;
        Ok(Self { path, reader: BufReader::with_capacity(1 << 16, file), header: Vec::new(), lines: 0 })
    }

    /// Checks that these whole lines come next.
    pub(super) fn expect(&mut self, lines: &[u8]) -> Result<(), Error> {
        self.expect_where(lines, |found, wanted| found == wanted)
    }

    /// The same, but a line may have this `blank` ending in place of its last values.
    pub(super) fn expect_or_blank(&mut self, lines: &[u8], blank: &[u8]) -> Result<(), Error> {
        self.expect_where(lines, |found, wanted| {
            found == wanted
                || found.strip_suffix(blank).is_some_and(|start| is_all_but_last(start, wanted, blank))
        })
    }

    /// Passes over those of these lines that come next, in order. The file may lack the others.
    pub(super) fn expect_some_of(&mut self, lines: &[u8]) -> Result<(), Error> {
        let mut found = Vec::new();
        for wanted in lines.split_inclusive(|&byte| byte == b'\n') {
            self.next_line(&mut found)?;
            let unread = if found == wanted { 0 } else { found.len() };
            self.reader
                .seek_relative(-(unread as i64))
                .map_err(|error| files::cannot_read(&self.path, &error))?;
            self.lines += u64::from(found == wanted);
        }
        Ok(())
    }

    fn expect_where(&mut self, lines: &[u8], agree: impl Fn(&[u8], &[u8]) -> bool) -> Result<(), Error> {
        let mut found = Vec::new();
        for wanted in lines.split_inclusive(|&byte| byte == b'\n') {
            self.next_line(&mut found)?;
            if !agree(&found, wanted) {
                return Err(self.difference(&found, wanted));
            }
            if self.lines == 0 {
                self.header = wanted.to_vec();
            }
            self.lines += 1;
        }
        Ok(())
    }

    pub(super) fn expect_end(&mut self) -> Result<(), Error> {
        let mut found = Vec::new();
        self.next_line(&mut found)?;
        if found.is_empty() { Ok(()) } else { Err(self.difference(&found, b"")) }
    }

    fn next_line(&mut self, line: &mut Vec<u8>) -> Result<(), Error> {
        line.clear();
        let read: io::Result<_> = self.reader.by_ref().take(1 << 16).read_until(b'\n', line);
        read.map(drop).map_err(|error| files::cannot_read(&self.path, &error))
    }

    fn difference(&self, found: &[u8], wanted: &[u8]) -> Error {
        self.difference_in(found, wanted, &[])
    }

    /// Names the first column that differs, other than those that may.
    fn difference_in(&self, found: &[u8], wanted: &[u8], free: &[&str]) -> Error {
        let [names, own, right] = [&self.header[..], found, wanted].map(fields);
        let shown = |line: &[u8]| match line {
            [] => "the end of the file".to_owned(),
            _ => format!("{:?}", String::from_utf8_lossy(&line[..line.len().min(200)])),
        };
        let column = (0..names.len()).filter(|_| own.len() == names.len() && right.len() == names.len());
        let how = match column.into_iter().find(|&at| own[at] != right[at] && !free.contains(&&*names[at])) {
            Some(at) => format!("{} is {:?}, and should be {:?}", names[at], own[at], right[at]),
            None => format!("found {}, and expected {}", shown(found), shown(wanted)),
        };
        Error::failed(format!("{:?} differs at line {}: {how}", self.path, self.lines + 1))
    }
}

fn fields(line: &[u8]) -> Vec<String> {
    let record = csv::ReaderBuilder::new().has_headers(false).from_reader(line).into_records().next();
    record.and_then(Result::ok).iter().flatten().map(str::to_owned).collect()
}

/// Whether a line is `start`, and then as many values as `blank` leaves out.
fn is_all_but_last(start: &[u8], line: &[u8], blank: &[u8]) -> bool {
    let commas = |text: &[u8]| text.iter().filter(|&&byte| byte == b',').count();
    line.strip_prefix(start).is_some_and(|rest| rest.starts_with(b",") && commas(rest) == commas(blank))
}
