//! `checkpoint.jsonl`: a header line, and then a checksummed line for each trial. It is replaced whole.

use std::{
    borrow::Cow,
    collections::HashMap,
    fs::{self, File},
    io::{BufRead, BufReader, ErrorKind},
    path::Path,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::{
    FORMAT,
    files::{self, CHECKPOINT, MANIFEST},
    migrate,
};
use crate::{
    Error, Ledger, Study,
    execute::Digests,
    studies::{Choice, Played, Trial},
};

/// What has been played of a study, and by whom.
pub(crate) struct Log {
    /// The format that it was read from, for the migration of the rows.
    pub(super) format: u32,
    /// Whether it asks for no more trials. `Stored` says whether those that it has are whole.
    pub(super) is_closed: bool,
    pub(crate) digests: Digests,
    /// In the study's order.
    pub(crate) trials: Vec<Played>,
}

#[derive(Serialize, Deserialize)]
struct Header<'a> {
    format: u32,
    closed: bool,
    /// The lines that follow.
    trials: usize,
    /// For a search, the fingerprint of its settings.
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<u32>,
    #[serde(default, skip_serializing_if = "Digests::is_empty")]
    players: Cow<'a, Digests>,
}

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    crc32: u32,
    #[serde(borrow)]
    trial: &'a RawValue,
}

/// A trial as the file has it.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry<'a> {
    pub(super) name: Cow<'a, str>,
    /// The fingerprint of its settings.
    pub(super) settings: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) choice: Option<Cow<'a, Choice>>,
    pub(super) ledger: Cow<'a, Ledger>,
}

/// The lines of a log of any format.
pub(super) struct Lines<'a> {
    path: &'a Path,
    /// Each with its end.
    pub(super) whole: Vec<&'a str>,
    /// Whether part of another follows.
    pub(super) is_cut: bool,
}

impl Log {
    /// The log of a folder whose `run.toml` holds this study, or `None` if none was saved.
    pub(super) fn read(folder: &Path, study: &Study) -> Result<Option<Self>, Error> {
        let path = folder.join(CHECKPOINT);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| files::cannot_read(&path, &error))?,
        };
        Self::parse(&String::from_utf8_lossy(&bytes), &path, study).map(Some)
    }

    /// The log that some text holds. Errors name it by `path`.
    pub(super) fn parse(text: &str, path: &Path, study: &Study) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let whole = text.split_inclusive('\n').filter(|line| line.ends_with('\n')).collect();
        let lines = Lines { path, whole, is_cut: !text.ends_with('\n') };
        let Version { format } = lines.header()?;
        files::check_format(path, format)?;
        if format < FORMAT { migrate::log(&lines, study) } else { Self::from_lines(&lines, study) }
    }

    fn from_lines(lines: &Lines<'_>, study: &Study) -> Result<Self, Error> {
        let header: Header<'_> = lines.header()?;
        let entries = lines.rest(|line| {
            let Line { crc32, trial } = serde_json::from_str(line).ok()?;
            checked(trial.get(), crc32)
        })?;
        // The whole lines of a copy that was cut short are still worth going on from.
        let is_whole = entries.len() == header.trials && !lines.is_cut;
        if !is_whole && !(1..header.trials).contains(&entries.len()) {
            return Err(lines.cut_short());
        }
        if header.search != study.search_fingerprint() {
            return Err(lines.foreign());
        }
        let stages = entries.iter().filter_map(|it: &Entry<'_>| Some(it.choice.as_ref()?.stage));
        if !stages.is_sorted_by(|earlier, later| earlier < later) {
            return Err(lines.damaged(": its lines are out of order"));
        }
        let trials = lines.trials_of(study, entries)?;
        Ok(Self {
            format: header.format,
            is_closed: header.closed && is_whole,
            digests: header.players.into_owned(),
            trials,
        })
    }

    /// Whether a folder's log says that its study has not ended. One that cannot be read says nothing.
    pub(super) fn is_open(folder: &Path) -> bool {
        let first = File::open(folder.join(CHECKPOINT))
            .ok()
            .and_then(|file| BufReader::new(file).lines().next()?.ok());
        first.is_some_and(|line| serde_json::from_str(&line).is_ok_and(|header: Header<'_>| !header.closed))
    }

    /// The whole file for some trials.
    pub(super) fn text(
        study: &Study,
        digests: &Digests,
        closed: bool,
        trials: &[(&Trial, &Ledger)],
    ) -> String {
        fn json(value: &impl Serialize) -> Box<RawValue> {
            serde_json::value::to_raw_value(value).expect("a log is text and integers")
        }
        let (search, players) = (study.search_fingerprint(), Cow::Borrowed(digests));
        let header = json(&Header { format: FORMAT, closed, trials: trials.len(), search, players });
        let lines = trials.iter().map(|&(trial, ledger)| {
            let ((settings, name), choice) = (trial.key(), trial.choice.as_ref().map(Cow::Borrowed));
            let trial = &json(&Entry { name: name.into(), settings, choice, ledger: Cow::Borrowed(ledger) });
            json(&Line { crc32: crc32fast::hash(trial.get().as_bytes()), trial })
        });
        [header].into_iter().chain(lines).map(|line| format!("{line}\n")).collect()
    }
}

impl<'a> Lines<'a> {
    pub(super) fn header<T: Deserialize<'a>>(&self) -> Result<T, Error> {
        serde_json::from_str(self.whole.first().ok_or_else(|| self.cut_short())?)
            .map_err(|_| self.damaged(": its first line cannot be read"))
    }

    /// Each line after the header.
    pub(super) fn rest<T>(&self, read: impl Fn(&'a str) -> Option<T>) -> Result<Vec<T>, Error> {
        (2..)
            .zip(&self.whole[1..])
            .map(|(number, line)| {
                read(line)
                    .ok_or_else(|| self.damaged(&format!(" at line {number}: its checksum does not match")))
            })
            .collect()
    }

    /// Pairs each entry with the trial of a study that it was played for.
    pub(super) fn trials_of(&self, study: &Study, entries: Vec<Entry<'_>>) -> Result<Vec<Played>, Error> {
        let fixed = study.fixed_trials()?;
        let mut places: HashMap<_, _> =
            fixed.iter().enumerate().map(|(place, trial)| (trial.key(), place)).collect();
        let mut found = Vec::new();
        for (number, Entry { name, settings, choice, ledger }) in entries.iter().enumerate() {
            let (place, trial) = match choice.as_deref().filter(|_| study.is_search()) {
                Some(choice) => (number, Trial::chosen(&study.experiment, choice.clone())),
                None => places
                    .remove(&(*settings, &**name))
                    .map(|at| (at, fixed[at].clone()))
                    .ok_or_else(|| self.foreign())?,
            };
            if trial.key() != (*settings, &**name)
                || trial.experiment.check().is_err()
                || !ledger.fits(&trial.experiment)
            {
                return Err(self.foreign());
            }
            found.push((place, Played { trial, ledger: ledger.as_ref().clone() }));
        }
        found.sort_by_key(|&(place, _)| place);
        Ok(found.into_iter().map(|(_, played)| played).collect())
    }

    fn damaged(&self, how: &str) -> Error {
        Error::failed(format!("the checkpoint {:?} is damaged{how}", self.path))
    }

    pub(super) fn cut_short(&self) -> Error {
        self.damaged(": it is cut short")
    }

    fn foreign(&self) -> Error {
        let path = self.path;
        Error::failed(format!(
            "the checkpoint {path:?} does not belong to the settings in {MANIFEST}: one of them was changed"
        ))
    }
}

/// The value of some JSON, if that has its checksum.
pub(super) fn checked<T: DeserializeOwned>(json: &str, crc32: u32) -> Option<T> {
    serde_json::from_str(Some(json).filter(|json| crc32fast::hash(json.as_bytes()) == crc32)?).ok()
}
