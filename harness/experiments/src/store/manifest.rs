//! `run.toml`, and the shorter settings files that people write.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use gunnery_engine::Rules;
use serde::{Deserialize, Serialize};

use super::{
    FORMAT,
    files::{self, FLEETS, MANIFEST},
    migrate, own_files, successor,
};
use crate::{
    Command, Error, RulesSource, Settings, Study,
    input::{SettingsText, StoredFleets, TomlFile, as_text, key_spelling, read_settings},
    message::setting,
    settings::Recorded,
};

/// A settings file.
#[derive(Default, Serialize)]
pub(crate) struct Manifest {
    #[serde(flatten)]
    pub(super) stamp: Stamp,
    /// A tournament's name for its strategies. It is only for writing.
    players: Option<Vec<String>>,
    #[serde(flatten)]
    pub(crate) settings: Settings,
    #[serde(flatten)]
    pub(crate) recorded: Recorded,
    /// The file beside it that holds its fleets, if it does not end with them.
    pub(super) fleets_file: Option<PathBuf>,
}

/// What the program says of a file that it wrote. Every later format must keep these keys.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stamp {
    #[serde(deserialize_with = "as_text::deserialize")]
    pub(super) format: Option<u32>,
    pub(super) version: Option<String>,
    commit: Option<String>,
    #[serde(with = "as_text")]
    pub(super) command: Option<Command>,
    /// The other files of its folder.
    pub(super) files: Option<Vec<String>>,
}

impl Manifest {
    /// Reads a file that a user gives for a command, or the one in a folder.
    pub(crate) fn for_command(path: &Path, command: Command) -> Result<Self, Error> {
        let path = if path.is_dir() { &path.join(MANIFEST) } else { path };
        let mut manifest = Self::read(path, read_settings(path, "settings file")?, Some(command))?;
        let serves = |own: &Command| *own == command || *own == Command::Run && command.varies_a_run();
        if let Some(own) = manifest.stamp.command.filter(|own| !serves(own)) {
            return Err(bad_input!(
                "{path:?} is for {own}, not {command}: give it to {own} as ",
                setting("config")
            ));
        }
        manifest.recorded.trusts_handovers = None;
        // To state the default is not to insist on it under another placement.
        manifest.settings.luck_adjusted.take_if(|&mut wanted| wanted && command.adjusts_luck());
        Ok(manifest)
    }

    /// Reads the file of a result folder.
    pub(super) fn in_folder(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        if successor::is_between_results(folder) {
            return Err(bad_input!(
                "{folder:?} was stopped while its result was being replaced: run its command again"
            ));
        }
        if !path.is_file() {
            return Err(bad_input!("{folder:?} is not a result folder: it has no {MANIFEST}"));
        }
        Self::at(&path)
    }

    /// Reads a file that the program wrote, whatever the state of its folder.
    pub(super) fn at(path: &Path) -> Result<Self, Error> {
        Self::read(path, read_settings(path, "settings file")?, None)
    }

    /// Reads the settings for a command, or else for the one that the file names.
    fn read(
        path: &Path,
        SettingsText { text, fleets }: SettingsText,
        command: Option<Command>,
    ) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            #[serde(default, deserialize_with = "as_text::deserialize")]
            format: Option<u32>,
        }
        #[derive(Deserialize)]
        struct FleetsFile {
            fleets_file: Option<PathBuf>,
        }
        let file = TomlFile::parse(path, &text)?;
        if file.is_empty() {
            return Err(bad_input!("{path:?} has no settings: add a line such as games = 1000"));
        }
        // A later version may have keys that this one does not know, so the version is the first thing to check.
        file.read::<Version>()?
            .format
            .into_iter()
            .try_for_each(|format| files::check_format(path, format))?;
        let file = file.with_keys(KEYS.iter().map(String::as_str), meaning_of_key)?;
        let FleetsFile { fleets_file } = file.read()?;
        let mut manifest = Self {
            stamp: file.read()?,
            players: None,
            settings: file.read()?,
            recorded: file.read()?,
            fleets_file,
        };
        manifest.recorded.fleets = match &manifest.fleets_file {
            Some(name) => {
                read_settings(&path.with_file_name("").join(name), "file of stored fleets")?.fleets.into()
            }
            None => fleets.into(),
        };
        let command = command.or(manifest.stamp.command);
        complete(&mut manifest.settings, command, path);
        migrate::settings(&mut manifest, command);
        Ok(manifest)
    }

    /// The study of a file that the program wrote.
    pub(super) fn study(self, path: &Path) -> Result<Study, Error> {
        let command = self.stamp.command.filter(|_| self.stamp.format.is_some());
        let command = command.ok_or_else(|| {
            bad_input!("{path:?} was not written by gunnery: it lacks a format or a command")
        })?;
        let study =
            self.settings.study(command, self.recorded).and_then(|study| study.check().map(|()| study));
        study.map_err(|error| error.in_file(path))
    }

    /// The text of a folder's `run.toml`, and of its file of fleets if it has one.
    pub(super) fn texts(study: &Study) -> (String, Option<String>) {
        let fleets = fleets_text(study);
        (Self::of(study, fleets.is_some().then(|| FLEETS.into())).text(), fleets)
    }

    fn of(study: &Study, fleets_file: Option<PathBuf>) -> Self {
        let (mut settings, recorded) = study.settings();
        let stamp = Stamp {
            format: Some(FORMAT),
            version: Some(crate::VERSION.to_owned()),
            commit: Some(env!("GUNNERY_COMMIT")).filter(|commit| !commit.is_empty()).map(String::from),
            command: Some(study.command()),
            files: Some(own_files::names(study)),
        };
        let players = settings.strategies.take_if(|_| study.experiment.is_tournament());
        Self { stamp, players, settings, recorded, fleets_file }
    }

    fn text(&self) -> String {
        toml::to_string(self).expect("every setting has a form in TOML")
    }
}

impl Stamp {
    /// That of a folder's settings, if Gunnery wrote them. The rest of them need not be valid.
    pub(super) fn in_folder(folder: &Path) -> Option<Self> {
        let path = folder.join(MANIFEST);
        let stamp: Self = TomlFile::parse(&path, &read_settings(&path, "").ok()?.text).ok()?.read().ok()?;
        (stamp.format.is_some() && stamp.version.is_some() && stamp.command.is_some()).then_some(stamp)
    }
}

impl Study {
    /// The text of a settings file that plays it, and needs no other file.
    pub fn to_toml(&self) -> String {
        Manifest::of(self, None).text()
            + &fleets_text(self).map(|fleets| format!("\n{fleets}")).unwrap_or_default()
    }

    /// Reads what [`Self::to_toml`] wrote. Playing it starts any bots that it names.
    ///
    /// # Errors
    /// [`Error::BadInput`] for any other text.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let path = Path::new(MANIFEST);
        Manifest::read(path, SettingsText::read(text.as_bytes(), path, "settings")?, None)?.study(path)
    }
}

/// Every key of a file.
static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let all = serde_json::to_value(Manifest::default()).expect("a file with no values has a form in JSON");
    all.as_object().into_iter().flat_map(|table| table.keys().cloned()).chain(["fleets".to_owned()]).collect()
});

fn meaning_of_key(key: &str) -> Result<&str, String> {
    match key_spelling(key).as_str() {
        name @ ("threads" | "simd" | "device" | "out" | "force" | "allow_bots" | "max_time"
        | "same_players" | "replace") => Err(format!(
            "{name} is not a setting of the experiment: give it with the command, and not in the file"
        )),
        "players" => Ok("strategies"),
        _ => Ok(key),
    }
}

/// Spells out what a file says in short, so that flags can override each setting by itself.
fn complete(settings: &mut Settings, command: Option<Command>, path: &Path) {
    let has_margin = settings.margin.or(settings.margin_elo).is_some();
    settings.until_decided = settings.until_decided.or(has_margin.then_some(true));
    if settings.until_decided == Some(false) {
        (settings.margin, settings.margin_elo) = (None, None);
    }
    if command == Some(Command::Analyse) && settings.against.is_none() {
        settings.against = settings.strategies.as_mut().filter(|all| all.len() == 2).and_then(Vec::pop);
    }
    if let Some(RulesSource::Named(name)) = &mut settings.rules
        && Rules::preset(name).is_none()
        && name.contains('.')
    {
        *name = path.with_file_name("").join(&*name).to_string_lossy().into_owned();
    }
}

fn fleets_text(study: &Study) -> Option<String> {
    #[derive(Serialize)]
    struct Table<'a> {
        fleets: &'a StoredFleets,
    }
    let fleets = &study.experiment.fleets;
    (!fleets.is_empty()).then(|| toml::to_string(&Table { fleets }).expect("text has a form in TOML"))
}
