//! `run.toml`: every setting of an experiment. A file that a person wrote may leave any of them out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::files::FLEETS;
use crate::{
    Experiment, Mode,
    bot::Entrant,
    input::{RulesFile, StoredFleets},
};

pub struct Manifest {
    pub experiment: Experiment,
    /// The version of the program that wrote it.
    pub version: String,
    /// Whether the file gives a seed.
    pub has_seed: bool,
}

#[derive(Serialize)]
struct Written<'a> {
    format: u32,
    version: &'a str,
    commit: Option<&'a str>,
    command: &'a str,
    strategies: Option<&'a [String]>,
    players: Option<&'a [String]>,
    placement: &'a str,
    games: u64,
    seed: toml::Value,
    dealing: Option<String>,
    order: Option<String>,
    match_length: u64,
    on_fault: &'a str,
    per_game: bool,
    per_shot: Option<bool>,
    luck_adjusted: Option<bool>,
    until_decided: Option<bool>,
    margin: Option<f64>,
    margin_elo: Option<f64>,
    gauntlet: Option<bool>,
    newcomers: Option<&'a [String]>,
    shard: Option<String>,
    fleets_file: Option<&'a str>,
    rules: RulesFile,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    bots: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    entrants: &'a BTreeMap<String, Entrant>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    disqualified: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    standard_errors: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    redealt: &'a BTreeMap<String, u32>,
}

#[derive(Serialize)]
struct WrittenFleets<'a> {
    fleets: &'a StoredFleets,
}

impl Manifest {
    /// The text of a settings file that needs no other file.
    pub fn write(experiment: &Experiment) -> String {
        let fleets = Self::fleets(experiment).map(|fleets| format!("\n{fleets}"));
        Self::settings(experiment, None) + &fleets.unwrap_or_default()
    }

    /// The text of a folder's `run.toml`, and of its file of fleets if it has one.
    pub(super) fn write_for_folder(experiment: &Experiment) -> (String, Option<String>) {
        match Self::fleets(experiment).filter(|_| experiment.format > 1) {
            Some(fleets) => (Self::settings(experiment, Some(FLEETS)), Some(fleets)),
            None => (Self::write(experiment), None),
        }
    }

    fn fleets(Experiment { fleets, .. }: &Experiment) -> Option<String> {
        (!fleets.is_empty())
            .then(|| toml::to_string(&WrittenFleets { fleets }).expect("text has a form in TOML"))
    }

    fn settings(experiment: &Experiment, fleets_file: Option<&str>) -> String {
        let (mode, seed, players) = (experiment.mode, experiment.seed, experiment.players.as_slice());
        let written = Written {
            format: experiment.format,
            version: env!("CARGO_PKG_VERSION"),
            commit: option_env!("GUNNERY_COMMIT")
                .filter(|commit| !commit.is_empty() && experiment.format > 1),
            command: mode.name(),
            strategies: (mode != Mode::Tournament).then_some(players),
            players: (mode == Mode::Tournament).then_some(players),
            placement: &experiment.placement,
            games: experiment.games,
            // TOML's integers stop at 2^63.
            seed: i64::try_from(seed).map_or_else(|_| seed.to_string().into(), Into::into),
            dealing: experiment.dealing.map(|dealing| dealing.to_string()),
            order: experiment.order.filter(|_| experiment.leaves_order_open()).map(|order| order.to_string()),
            match_length: experiment.match_length,
            on_fault: experiment.on_fault(),
            per_game: experiment.per_game,
            per_shot: experiment.per_shot.then_some(true),
            luck_adjusted: (experiment.luck_adjusted || mode == Mode::Analyse)
                .then_some(experiment.luck_adjusted),
            until_decided: (mode == Mode::Compare || experiment.margin.is_some())
                .then_some(experiment.margin.is_some()),
            margin: experiment.margin.filter(|_| mode != Mode::Tournament),
            margin_elo: experiment.margin.filter(|_| mode == Mode::Tournament),
            gauntlet: experiment.gauntlet.then_some(true),
            newcomers: Some(experiment.newcomers.as_slice()).filter(|names| !names.is_empty()),
            shard: experiment.shard.map(|shard| shard.to_string()),
            rules: RulesFile(experiment.rules.clone()),
            bots: &experiment.bots,
            entrants: &experiment.entrants,
            disqualified: &experiment.disqualified,
            standard_errors: &experiment.standard_errors,
            redealt: &experiment.redealt,
            fleets_file,
        };
        toml::to_string(&written).expect("every setting has a form in TOML")
    }
}
