//! Reads an experiment's settings from TOML. Keys are the flags' names.

use std::path::{Path, PathBuf};

use gunnery_engine::Rules;
use gunnery_strategies::Order;
use toml::de::DeTable;

use super::{
    Manifest,
    files::{self, MANIFEST},
    successor,
    toml_file::TomlFile,
};
use crate::{
    Dealing, Error, Experiment, Mode, StudyKind,
    input::{self, RulesFile, Ships, StoredFleets},
    settings::FORMAT,
};

const KEYS: &str = "format version commit command strategies players placement games seed dealing order match_length on_fault per_game \
                    per_shot luck_adjusted until_decided margin margin_elo gauntlet newcomers entrants disqualified standard_errors redealt shard rules board fleet touching answers turns bots fleets fleets_file";

impl Manifest {
    /// Reads a file for `--config` of this command.
    pub fn for_command(path: &Path, mode: Mode) -> Result<Self, Error> {
        let path = if path.is_dir() { &path.join(MANIFEST) } else { path };
        let mut manifest = read(path, Some(mode))?;
        manifest.experiment.format = FORMAT;
        Ok(manifest)
    }

    /// Reads the file of a result folder.
    pub fn in_folder(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        if successor::is_between_results(folder) {
            return Err(Error::input(format!(
                "{folder:?} was stopped while its result was being replaced: run its command again"
            )));
        }
        if !path.is_file() {
            return Err(Error::input(format!("{folder:?} is not a result folder: it has no {MANIFEST}")));
        }
        let manifest = read(&path, None)?;
        manifest.experiment.check().map_err(|error| Error::input(format!("{path:?}: {error}")))?;
        Ok(manifest)
    }
}

/// Reads the settings for a command; with none, the file must be one that the program wrote.
pub(super) fn read(path: &Path, wanted: Option<Mode>) -> Result<Manifest, Error> {
    let input::SettingsText { text, fleets } = input::read_settings(path, "settings file")?;
    let root = DeTable::parse(&text).map_err(|error| input::toml_error(path, &text, &error))?;
    let file = TomlFile { path, text: &text, table: root.into_inner() };
    if file.table.is_empty() {
        return Err(Error::input(format!("{path:?} has no settings: add a line such as games = 1000")));
    }
    if let Some(kind) = file.study_kind() {
        return Err(Error::input(match wanted {
            Some(wanted) => format!("{path:?} is for {kind}, not {wanted}: use gunnery {kind} --config"),
            None => format!("{path:?} is for {kind}, which is many runs and not one"),
        }));
    }
    file.manifest(fleets, wanted)
}

impl TomlFile<'_> {
    pub(crate) fn study_kind(&self) -> Option<StudyKind> {
        self.word("command", &StudyKind::ALL.map(|kind| (kind.name(), kind))).ok().flatten()
    }

    pub(crate) fn manifest(&self, fleets: StoredFleets, wanted: Option<Mode>) -> Result<Manifest, Error> {
        let path = self.path;
        // A later version may have keys that this one does not know, so the version is the first thing to check.
        let format = self
            .parsed_by("format", |text| text.parse().map_err(|_| "format is the file's version: write 3"))?;
        format.into_iter().try_for_each(|format| files::check_format(path, format))?;
        self.check_keys(KEYS, |key| match input::key_spelling(key).as_str() {
            name @ ("threads" | "simd" | "device" | "out" | "force" | "allow_bots" | "max_time"
            | "same_players" | "replace") => Err(format!(
                "{name} is not a setting of the experiment: pass --{} instead",
                name.replace('_', "-")
            )),
            "players" => Ok("strategies"),
            _ => Ok(key),
        })?;
        let mode = match (self.word("command", &Mode::ALL.map(|mode| (mode.name(), mode)))?, wanted) {
            (Some(mode), Some(wanted)) if mode != wanted => {
                return Err(Error::input(format!(
                    "{path:?} is for {mode}, not {wanted}: use gunnery {mode} --config"
                )));
            }
            (_, Some(mode)) => mode,
            (Some(mode), None) if format.is_some() => mode,
            _ => {
                return Err(Error::input(format!(
                    "{path:?} was not written by gunnery: it lacks a format or a command"
                )));
            }
        };
        let fleets = match self.typed::<PathBuf>("fleets_file")? {
            Some(name) => {
                input::read_settings(&path.with_file_name("").join(name), "file of stored fleets")?.fleets
            }
            None => fleets,
        };
        let mut usual = self.experiment(mode)?;
        if format.is_some_and(|format| format < 3) {
            // These were the only ways that there were.
            usual.dealing = usual.dealing.or((mode == Mode::Tournament).then_some(Dealing::Shared));
            usual.order = usual.order.or(Some(Order::File));
        }
        Ok(Manifest {
            experiment: Experiment {
                fleets: fleets.into(),
                format: format.map_or(usual.format, |it| it as u32),
                ..usual
            },
            version: self.parsed("version")?.unwrap_or_default(),
            has_seed: self.get("seed").is_some(),
        })
    }

    fn experiment(&self, mode: Mode) -> Result<Experiment, Error> {
        let usual = Experiment::new(mode, self.players()?);
        let yes_or_no =
            |key| self.word(key, &[("true", true), ("false", false), ("yes", true), ("no", false)]);
        let [own, other] =
            if mode == Mode::Tournament { ["margin_elo", "margin"] } else { ["margin", "margin_elo"] };
        if self.get(other).is_some() {
            return Err(Error::input(format!("{:?}: {other} is not a setting of {mode}", self.path)));
        }
        let margin = self.parsed(own)?;
        let until_decided = yes_or_no("until_decided")?.unwrap_or(margin.is_some());
        Ok(Experiment {
            rules: self.rules()?,
            placement: self.typed("placement")?.unwrap_or(usual.placement),
            games: self.parsed_by("games", input::parse_count)?.unwrap_or(mode.default_games(until_decided)),
            seed: self.parsed_by("seed", input::parse_seed)?.unwrap_or(usual.seed),
            dealing: self.parsed("dealing")?,
            order: self.parsed("order")?,
            match_length: self.parsed_by("match_length", input::parse_count)?.unwrap_or(usual.match_length),
            forfeit: self.word("on_fault", &[("stop", false), ("forfeit", true)])?.unwrap_or(usual.forfeit),
            margin: until_decided.then_some(margin.unwrap_or(mode.default_margin())),
            per_game: yes_or_no("per_game")?.unwrap_or(usual.per_game),
            per_shot: yes_or_no("per_shot")?.unwrap_or(usual.per_shot),
            luck_adjusted: yes_or_no("luck_adjusted")?.unwrap_or(usual.luck_adjusted),
            gauntlet: yes_or_no("gauntlet")?.unwrap_or(usual.gauntlet),
            newcomers: self.typed("newcomers")?.unwrap_or_default(),
            entrants: self.typed("entrants")?.unwrap_or_default(),
            disqualified: self.typed("disqualified")?.unwrap_or_default(),
            standard_errors: self.typed("standard_errors")?.unwrap_or_default(),
            redealt: self.typed("redealt")?.unwrap_or_default(),
            shard: self.parsed("shard")?,
            bots: self.typed("bots")?.unwrap_or_default(),
            ..usual
        })
    }

    fn players(&self) -> Result<Vec<String>, Error> {
        let key = if self.get("players").is_some() { "players" } else { "strategies" };
        match self.get(key).and_then(|value| value.get_ref().as_str()) {
            Some(names) => {
                Ok(names.split_whitespace().map(|name| name.trim_end_matches(',').to_owned()).collect())
            }
            None => Ok(self.typed(key)?.unwrap_or_default()),
        }
    }

    /// The `rules`, changed by the keys that stand for the flags of the rules.
    fn rules(&self) -> Result<Rules, Error> {
        let base = match self.get("rules").and_then(|value| value.get_ref().as_str()) {
            Some(file) if file.to_ascii_lowercase().ends_with(".toml") => {
                input::load_rules(&self.path.with_file_name("").join(file).to_string_lossy())?
            }
            _ => self.typed("rules")?.map_or_else(Rules::classic, |RulesFile(rules)| rules),
        };
        let mut builder = (base.to_builder())
            .board(self.parsed("board")?.unwrap_or(base.board()))
            .touching(self.parsed("touching")?.unwrap_or(base.touching()))
            .answers(self.parsed("answers")?.unwrap_or(base.answers()))
            .turns(self.parsed("turns")?.unwrap_or(base.turns()));
        if let Some(ships) = self.typed::<Ships>("fleet")? {
            builder = builder.ships(ships.iter());
        }
        let rules = builder.build().map_err(|error| Error::input(format!("{:?}: {error}", self.path)))?;
        Ok(if rules == base { rules } else { input::relabel(&base, &rules) })
    }
}
