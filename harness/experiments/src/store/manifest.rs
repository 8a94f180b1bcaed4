//! `run.toml`: every setting of an experiment. A file that a person wrote may leave any of them out.

use std::{collections::BTreeMap, path::Path};

use serde::Serialize;

use super::{
    config,
    files::{FORMAT, MANIFEST},
};
use crate::{
    Error,
    experiment::{Experiment, Mode},
    input::RulesFile,
};

pub struct Manifest {
    pub experiment: Experiment,
    /// The version of the program that wrote it.
    pub version: String,
}

#[derive(Serialize)]
struct Written<'a> {
    format: u32,
    version: &'a str,
    command: &'a str,
    strategies: Option<&'a [String]>,
    players: Option<&'a [String]>,
    placement: &'a str,
    games: u64,
    seed: toml::Value,
    match_length: u64,
    on_fault: &'a str,
    per_game: bool,
    until_decided: Option<bool>,
    margin: Option<f64>,
    shard: Option<String>,
    rules: RulesFile,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    bots: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fleets: &'a BTreeMap<String, Vec<String>>,
}

impl Manifest {
    /// Reads a file for `--config` of this command.
    pub fn for_command(path: &Path, mode: Mode) -> Result<Self, Error> {
        let path = if path.is_dir() { &path.join(MANIFEST) } else { path };
        config::read(path, Some(mode))
    }

    /// Reads the file of a result folder.
    pub fn in_folder(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        if !path.is_file() {
            return Err(Error::input(format!("{folder:?} is not a result folder: it has no {MANIFEST}")));
        }
        let manifest = config::read(&path, None)?;
        manifest.experiment.check().map_err(|error| Error::input(format!("{path:?}: {error}")))?;
        Ok(manifest)
    }

    /// The text of the file.
    pub fn write(experiment: &Experiment) -> String {
        let (mode, seed, players) = (experiment.mode, experiment.seed, experiment.players.as_slice());
        let written = Written {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            command: mode.name(),
            strategies: (mode != Mode::Tournament).then_some(players),
            players: (mode == Mode::Tournament).then_some(players),
            placement: &experiment.placement,
            games: experiment.games,
            // TOML's integers stop at 2^63.
            seed: i64::try_from(seed).map_or_else(|_| seed.to_string().into(), Into::into),
            match_length: experiment.match_length,
            on_fault: experiment.on_fault(),
            per_game: experiment.per_game,
            until_decided: (mode == Mode::Compare).then_some(experiment.margin.is_some()),
            margin: experiment.margin,
            shard: experiment.shard.map(|shard| shard.to_string()),
            rules: RulesFile(experiment.rules.clone()),
            bots: &experiment.bots,
            fleets: &experiment.fleets,
        };
        toml::to_string(&written).expect("every setting has a form in TOML")
    }
}
