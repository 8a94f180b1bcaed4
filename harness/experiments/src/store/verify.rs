//! Holds a folder's files against its stored tallies, or against games that are played again.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use super::{
    checkpoint,
    files::{self, CHECKPOINT, GAMES},
    games, saved,
};
use crate::{
    Error,
    experiment::{Experiment, Ledger, Results},
};

/// The most of `games.csv` that a quick check reads.
const QUICK_BYTES: u64 = 2 << 30;

/// A folder under examination.
pub struct Audit<'a> {
    path: &'a Path,
    experiment: &'a Experiment,
    stored: Option<Ledger>,
}

impl<'a> Audit<'a> {
    /// Reads the checkpoint, if there is one, and checks the tables against it.
    pub fn new(path: &'a Path, experiment: &'a Experiment) -> Result<Self, Error> {
        let audit = Self { path, experiment, stored: checkpoint::read(path, experiment)? };
        if let Some(ledger) = &audit.stored {
            if !ledger.is_finished(experiment) {
                return Err(Error::failed(saved::unfinished(path, experiment, ledger)));
            }
            audit.check_tables(ledger)?;
        }
        Ok(audit)
    }

    /// The stored tallies.
    pub fn stored(&self) -> Result<&Ledger, Error> {
        let path = self.path.join(CHECKPOINT);
        self.stored
            .as_ref()
            .ok_or_else(|| Error::failed(format!("{path:?} is missing: verify without --quick")))
    }

    /// Checks `games.csv` against its stored checksum. Returns false if it is too large for more than its length.
    pub fn check_rows_quickly(&self) -> Result<bool, Error> {
        let (path, mode, rows) = (self.path.join(GAMES), self.experiment.mode, self.stored()?.rows());
        if self.experiment.per_game {
            games::check_length(&path, mode, rows)?;
            if rows.bytes <= QUICK_BYTES {
                games::check(&path, mode, rows, |_| Ok(()))?;
            }
        }
        Ok(rows.bytes <= QUICK_BYTES)
    }

    /// `games.csv`, if the experiment has one, ready for its first row.
    pub fn rows(&self) -> Result<Option<Expected>, Error> {
        let open = || {
            let mut file = Expected::open(self.path.join(GAMES))?;
            file.expect(self.experiment.mode.games_header().as_bytes()).map(|()| file)
        };
        self.experiment.per_game.then(open).transpose()
    }

    /// Checks the tables and the stored tallies against games that were played again.
    pub fn check_against(&self, played: &Ledger) -> Result<(), Error> {
        self.check_tables(played)?;
        match &self.stored {
            Some(stored) if stored != played => {
                let path = self.path.join(CHECKPOINT);
                Err(Error::failed(format!("{path:?} differs from the tallies of the games played again")))
            }
            _ => Ok(()),
        }
    }

    fn check_tables(&self, ledger: &Ledger) -> Result<(), Error> {
        if self.experiment.is_part() {
            return Ok(());
        }
        Results::new(self.experiment, ledger).tables().into_iter().try_for_each(|(name, table)| {
            let mut file = Expected::open(self.path.join(name))?;
            file.expect(table.csv().as_bytes())?;
            file.expect_end()
        })
    }
}

/// A CSV file that is read alongside what it should hold.
pub struct Expected {
    path: PathBuf,
    reader: BufReader<File>,
    header: Vec<u8>,
    /// How many lines have matched.
    lines: u64,
}

impl Expected {
    fn open(path: PathBuf) -> Result<Self, Error> {
        let file = File::open(&path).map_err(|error| files::cannot_read(&path, &error))?;
        Ok(Self { path, reader: BufReader::with_capacity(1 << 16, file), header: Vec::new(), lines: 0 })
    }

    /// Checks that these whole lines come next.
    pub fn expect(&mut self, lines: &[u8]) -> Result<(), Error> {
        let mut found = Vec::new();
        for wanted in lines.split_inclusive(|&byte| byte == b'\n') {
            self.next_line(&mut found)?;
            if found != wanted {
                return Err(self.difference(&found, wanted));
            }
            if self.lines == 0 {
                self.header = wanted.to_vec();
            }
            self.lines += 1;
        }
        Ok(())
    }

    pub fn expect_end(&mut self) -> Result<(), Error> {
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
        let [names, own, right] = [&self.header[..], found, wanted].map(fields);
        let shown = |line: &[u8]| match line {
            [] => "the end of the file".to_owned(),
            _ => format!("{:?}", String::from_utf8_lossy(&line[..line.len().min(200)])),
        };
        let column = (0..names.len()).filter(|_| own.len() == names.len() && right.len() == names.len());
        let how = match column.into_iter().find(|&at| own[at] != right[at]) {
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
