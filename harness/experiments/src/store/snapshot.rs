//! A study held in memory, with all that a report or a replay needs of it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{
    SavedStudy, Timing,
    files::CHECKPOINT,
    log::Log,
    saved_rows::{FaultMessages, count_faults},
};
use crate::{Error, Study, StudyOutcome, StudyResults, execute::Digests, studies::Played};

/// What a study found and how it was played, whether or not a folder holds it. It reads no file once it is made.
pub struct Snapshot {
    /// Its figures.
    pub results: StudyResults,
    /// Where it was saved.
    pub folder: Option<PathBuf>,
    /// The version of the program that played it.
    pub version: String,
    /// How fast the bots of a tournament replied.
    pub timing: Timing,
    /// As [`SavedStudy::fault_messages`], unless they could not be read.
    pub fault_messages: Option<FaultMessages>,
}

/// The settings and the log are in the forms that a folder has, so the same code checks them.
#[derive(Serialize, Deserialize)]
struct Packed {
    settings: String,
    log: String,
    folder: Option<String>,
    version: String,
    timing: Timing,
    fault_messages: Option<FaultMessages>,
}

impl Snapshot {
    /// That of a session, whose `faults.csv` has this text. It is empty where there is no such file.
    pub fn of_outcome(StudyOutcome { results, folder, timing, .. }: StudyOutcome, faults: &[u8]) -> Self {
        let rows = csv::Reader::from_reader(faults).into_deserialize();
        let fault_messages = count_faults(&results.study().experiment, rows).ok();
        Self { results, folder, version: crate::VERSION.to_owned(), timing, fault_messages }
    }

    /// All of it as text, to keep or to send to another process.
    pub fn to_json(&self) -> String {
        let (study, trials) = (self.results.study(), self.results.trials.iter().map(Played::parts));
        let packed = Packed {
            settings: study.to_toml(),
            log: Log::text(study, &Digests::default(), self.results.is_final(), &trials.collect::<Vec<_>>()),
            folder: self.folder.as_ref().map(|folder| folder.to_string_lossy().into_owned()),
            version: self.version.clone(),
            timing: self.timing.clone(),
            fault_messages: self.fault_messages.clone(),
        };
        serde_json::to_string(&packed).expect("a snapshot is text and numbers")
    }

    /// Reads what [`Self::to_json`] wrote.
    ///
    /// # Errors
    /// For any other text.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let Packed { settings, log, folder, version, timing, fault_messages } =
            serde_json::from_str(text).map_err(|error| bad_input!("this is not a snapshot: {error}"))?;
        let study = Study::from_toml(&settings)?;
        let log = Log::parse(&log, Path::new(CHECKPOINT), &study)?;
        let results = StudyResults::new(&study, &log.trials, log.is_closed)?;
        Ok(Self { results, folder: folder.map(PathBuf::from), version, timing, fault_messages })
    }
}

impl From<SavedStudy> for Snapshot {
    fn from(saved: SavedStudy) -> Self {
        let (timing, fault_messages) = (saved.timing(), saved.fault_messages().ok());
        let SavedStudy { stored, results } = saved;
        Self { results, folder: Some(stored.path), version: stored.version, timing, fault_messages }
    }
}
