//! The log of a study's trials: a header line, and then a checksummed line for each ledger.
//!
//! Lines are only added while the study plays, and a later one for the same trial takes the place of an earlier.

use std::{collections::HashMap, fs, io::ErrorKind, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    Error, Ledger,
    execute::Digests,
    settings::FORMAT,
    store::files::{self, CHECKPOINT},
    studies::trials::Trial,
};

#[derive(Clone, Default)]
pub(crate) struct Log {
    /// The study's bots and plug-ins.
    pub(crate) digests: Digests,
    /// By each trial's name and the fingerprint of its settings.
    ledgers: HashMap<(String, u32), Ledger>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    #[serde(default, skip_serializing_if = "Digests::is_empty")]
    players: Digests,
}

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    trial: String,
    settings: u32,
    /// Of the ledger's text.
    crc32: u32,
    #[serde(borrow)]
    ledger: &'a RawValue,
}

impl Log {
    /// The log in a folder, which is empty if none was saved. A last line that a kill cut short is left out.
    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(CHECKPOINT);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => read.map_err(|error| files::cannot_read(&path, &error))?,
        };
        let damaged =
            |line: usize| Error::failed(format!("the checkpoint {path:?} is damaged at line {line}"));
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let header: Header =
            lines.next().and_then(|line| serde_json::from_slice(line).ok()).ok_or_else(|| damaged(1))?;
        files::check_format(&path, header.format.into())?;
        let entry = |line| {
            let Line { trial, settings, crc32, ledger } = serde_json::from_slice(line).ok()?;
            let ledger = Some(ledger.get()).filter(|text| crc32fast::hash(text.as_bytes()) == crc32)?;
            Some(((trial, settings), serde_json::from_str(ledger).ok()?))
        };
        let mut log = Self { digests: header.players, ledgers: HashMap::new() };
        for (number, line) in (2..).zip(lines) {
            log.ledgers.extend([entry(line).ok_or_else(|| damaged(number))?]);
        }
        Ok(log)
    }

    /// The games that a trial can build on.
    pub(crate) fn ledger(&self, trial: &Trial) -> Option<&Ledger> {
        self.ledgers.get(&key(trial)).filter(|ledger| ledger.fits(&trial.experiment) && ledger.count() > 0)
    }

    /// The trials that it holds.
    pub(crate) fn len(&self) -> usize {
        self.ledgers.len()
    }

    pub(crate) fn enter(&mut self, trial: &Trial, ledger: Ledger) {
        self.ledgers.insert(key(trial), ledger);
    }

    /// Adds the trials of another shard.
    pub(super) fn join(&mut self, other: Self) {
        self.ledgers.extend(other.ledgers);
    }

    /// The whole file, which does not depend on the order in which the trials were played.
    pub(super) fn text(&self) -> String {
        let header = Header { format: FORMAT, players: self.digests.clone() };
        let header = serde_json::to_string(&header).expect("a header is plain integers") + "\n";
        let mut ledgers: Vec<_> = self.ledgers.iter().collect();
        ledgers.sort_by_key(|&(key, _)| key);
        [header]
            .into_iter()
            .chain(ledgers.into_iter().map(|(key, ledger)| line(key.clone(), ledger)))
            .collect()
    }

    /// The line to add to the file for a trial's games so far.
    pub(super) fn line(trial: &Trial, ledger: &Ledger) -> String {
        line(key(trial), ledger)
    }
}

fn key(trial: &Trial) -> (String, u32) {
    (trial.name.clone(), trial.experiment.fingerprint())
}

fn line((trial, settings): (String, u32), ledger: &Ledger) -> String {
    let ledger = serde_json::value::to_raw_value(ledger).expect("tallies are plain integers");
    let line = Line { trial, settings, crc32: crc32fast::hash(ledger.get().as_bytes()), ledger: &ledger };
    serde_json::to_string(&line).expect("a line is text and integers") + "\n"
}
