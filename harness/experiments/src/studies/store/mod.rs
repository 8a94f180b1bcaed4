//! A study's folder: `run.toml`, the log of its trials and its tables. `docs/studies.md` describes them.

mod log;
mod merge;
mod replay;
mod saved;
mod writer;

use std::path::PathBuf;

pub(crate) use log::Log;
pub use saved::SavedStudy;
pub(crate) use saved::Stored;
pub(crate) use writer::{StudyWriter, publish};

use super::Study;
use crate::store;

/// A folder under `results/runs`, named as a run's would be, with a digest of what the study adds.
pub(crate) fn default_path(study: &Study) -> PathBuf {
    let path = store::default_path(&study.experiment);
    let name = path.file_name().unwrap_or_default().to_string_lossy().replacen("run", study.kind.name(), 1);
    let rules =
        study.rule_files.values().map(|file| study.experiment.clone().rules(file.0.clone()).fingerprint());
    let added: Vec<_> = study.varied().into_iter().chain(rules.map(|digest| digest.to_string())).collect();
    match added.is_empty() {
        true => path.with_file_name(name),
        false => path.with_file_name(format!("{name}-{:08x}", crc32fast::hash(added.join("\n").as_bytes()))),
    }
}
