//! The tallies on disk: a line with the format and a checksum, then a line with the ledger.

use std::{fs, io::ErrorKind, path::Path};

use serde::{Deserialize, Serialize};

use super::files::{self, CHECKPOINT, MANIFEST};
use crate::{Error, Experiment, execute::Digests, tally::Ledger};

/// What has been played, and by whom.
#[derive(Clone)]
pub(crate) struct Checkpoint {
    pub(crate) ledger: Ledger,
    pub(crate) digests: Digests,
}

#[derive(Serialize, Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    /// The fingerprint of the experiment.
    settings: u32,
    /// Of the second line.
    crc32: u32,
    #[serde(default, skip_serializing_if = "Digests::is_empty")]
    players: Digests,
}

pub(super) fn encode(format: u32, fingerprint: u32, ledger: &Ledger, digests: &Digests) -> String {
    let body = serde_json::to_string(ledger).expect("tallies are plain integers");
    let header = Header {
        format,
        settings: fingerprint,
        crc32: crc32fast::hash(body.as_bytes()),
        players: digests.clone(),
    };
    format!("{}\n{body}\n", serde_json::to_string(&header).expect("a header is plain integers"))
}

/// The checkpoint in a folder whose `run.toml` holds this experiment, or `None` if none was saved.
pub(super) fn read(folder: &Path, experiment: &Experiment) -> Result<Option<Checkpoint>, Error> {
    let path = folder.join(CHECKPOINT);
    let bytes = match fs::read(&path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(files::cannot_read(&path, &error)),
    };
    let damaged = |how: &str| Error::failed(format!("the checkpoint {path:?} is damaged: {how}"));
    let text = String::from_utf8_lossy(&bytes);
    let (header, body) = text.split_once('\n').ok_or_else(|| damaged("it is cut short"))?;
    let unreadable = |_| damaged("its first line cannot be read");
    files::check_format(&path, serde_json::from_str::<Version>(header).map_err(unreadable)?.format.into())?;
    let header: Header = serde_json::from_str(header).map_err(unreadable)?;
    let body = body.strip_suffix('\n').ok_or_else(|| damaged("it is cut short"))?.trim_end_matches('\r');
    if header.crc32 != crc32fast::hash(body.as_bytes()) {
        return Err(damaged("its checksum does not match"));
    }
    let ledger: Ledger = serde_json::from_str(body).map_err(|error| damaged(&error.to_string()))?;
    // A kill may have come between the upgrades of the two files.
    if (header.format == 1) != (experiment.format == 1)
        || header.settings != experiment.fingerprint()
        || !ledger.fits(experiment)
    {
        return Err(Error::failed(format!(
            "the checkpoint {path:?} does not belong to the settings in {MANIFEST}: one of them was changed"
        )));
    }
    Ok(Some(Checkpoint { ledger, digests: header.players }))
}
