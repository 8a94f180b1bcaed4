//! A folder of entrants: each folder in it with a `bot.toml` is a player.

use std::{
    fs,
    path::{Path, PathBuf},
};

use gunnery_strategies::Registry;
use serde::{Deserialize, Deserializer};

use super::{TomlFile, as_text::Text, parse_time, read_settings};
use crate::{BotOptions, Error, Experiment, bot::Entrant, message::setting, shell_line};

const NAME: &str = "bot.toml";
const KEYS: [&str; 4] = ["command", "name", "move_timeout", "greeting_timeout"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct BotFile {
    command: Option<BotCommand>,
    #[serde(deserialize_with = "super::as_text::deserialize")]
    name: Option<String>,
    #[serde(deserialize_with = "seconds")]
    move_timeout: Option<f64>,
    #[serde(deserialize_with = "seconds")]
    greeting_timeout: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write the command as text, or as a list of its words")]
enum BotCommand {
    Line(String),
    Words(Vec<String>),
}

fn seconds<'de, D: Deserializer<'de>>(time: D) -> Result<Option<f64>, D::Error> {
    Text::ONE.parse(time, |text| parse_time(text).map(|time| time.as_secs_f64()))
}

impl Experiment {
    /// Takes the entrants out of its bots. They keep their places among the players.
    pub(crate) fn forget_entrants(&mut self) {
        let entrants = std::mem::take(&mut self.entrants);
        self.bots.retain(|name, _| !entrants.contains_key(name));
    }

    /// Adds the entrants of a folder, in the order of their folders' names; or the one whose own folder it is.
    /// Playing then starts them, with the caller's rights. Returns a note for each folder that is passed over.
    ///
    /// # Errors
    /// [`Error::BadInput`], naming the file, if a `bot.toml` is malformed or its name is taken.
    pub fn add_entrants(&mut self, folder: &Path, registry: &Registry) -> Result<Vec<String>, Error> {
        let (files, others) = settings_files(folder)?;
        let mut seen: Vec<(String, &Path)> = Vec::new();
        for file in &files {
            let (name, command, entrant) = read(file, registry)?;
            let is_same = |other: &String| other.to_lowercase() == name.to_lowercase();
            if let Some((_, first)) = seen.iter().find(|(other, _)| is_same(other)) {
                return Err(Error::input(format!(
                    "{first:?} and {file:?} both enter {name:?}: give one another name"
                )));
            }
            if self.bots.keys().any(|other| is_same(other) && !self.entrants.contains_key(other)) {
                return Err(bad_input!(
                    "{file:?}: the name {name:?} is taken by a ",
                    setting("bot"),
                    ": give one another"
                ));
            }
            // One that is named among the players keeps its place there, and its options.
            if !self
                .players
                .iter()
                .any(|player| player.split([':', '@']).next().is_some_and(|it| is_same(&it.to_owned())))
            {
                self.players.push(name.clone());
            }
            self.bots.insert(name.clone(), command);
            self.entrants.insert(name.clone(), entrant);
            seen.push((name, file));
        }
        Ok(others
            .iter()
            .map(|file| format!("note: {:?} has no {NAME}, so it is not entered", file.with_file_name("")))
            .collect())
    }
}

/// The `bot.toml` of each entrant, and where the other folders would have theirs.
fn settings_files(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>), Error> {
    if folder.join(NAME).exists() {
        return Ok((vec![folder.join(NAME)], Vec::new()));
    }
    let unreadable = |error| Error::input(format!("cannot read the folder of entrants {folder:?}: {error}"));
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut folders: Vec<PathBuf> = entries.map_err(unreadable)?;
    folders.retain(|path| {
        path.is_dir() && !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
    });
    folders.sort();
    match folders.iter().map(|it| it.join(NAME)).partition::<Vec<_>, _>(|file| file.exists()) {
        (files, _) if files.is_empty() => Err(Error::input(format!(
            "{folder:?} holds no entrant: each needs a folder of its own there, with a {NAME}"
        ))),
        found => Ok(found),
    }
}

/// An entrant's name, its command, and how it is run.
fn read(path: &Path, registry: &Registry) -> Result<(String, String, Entrant), Error> {
    let text = read_settings(path, "entrant's file")?.text;
    let BotFile { command, name, move_timeout, greeting_timeout } =
        TomlFile::parse(path, &text)?.with_keys(KEYS, |key| Ok(key))?.read()?;
    let refusal = |cause: &dyn std::fmt::Display| Error::input(format!("{path:?}: {cause}"));
    let folder = path
        .parent()
        .filter(|it| it.to_str().is_some())
        .ok_or_else(|| refusal(&"the folder's name is not text: rename it"))?;
    let entrant = Entrant { folder: crate::text::portable(folder).into(), move_timeout, greeting_timeout };
    let command = match command {
        Some(BotCommand::Line(line)) => line,
        Some(BotCommand::Words(words)) => shell_line(words),
        None => return Err(refusal(&"it has no command: add a line such as command = \"python3 bot.py\"")),
    };
    // The folder may be given as `.`.
    let named = if folder.file_name().is_some() {
        folder.to_owned()
    } else {
        folder.canonicalize().unwrap_or_default()
    };
    let name =
        name.unwrap_or_else(|| named.file_name().unwrap_or_default().to_string_lossy().trim().to_owned());
    Entrant::check_name(&name, registry).map_err(|cause| refusal(&cause))?;
    entrant.bot(&name, &command, &BotOptions::default()).map_err(|cause| refusal(&cause))?;
    Ok((name, command.trim().to_owned(), entrant))
}
