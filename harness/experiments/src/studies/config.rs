//! The settings file of a study: that of a run, with another command and a few more keys.

use std::path::Path;

use serde::Deserialize;
use toml::de::DeTable;

use crate::{
    Error, Study, StudyKind, input,
    store::{Manifest, toml_file::TomlFile},
};

const OWN_KEYS: [&str; 4] = ["command", "vary", "lacking", "rule_files"];

/// The kind of study that a file is for, if it is for one and can be read.
pub(crate) fn kind_in(path: &Path) -> Option<StudyKind> {
    let text = input::read_settings(path, "settings file").ok()?.text;
    TomlFile { path, text: &text, table: DeTable::parse(&text).ok()?.into_inner() }.study_kind()
}

/// Reads a study of this kind, and the version of the program that wrote it and its format. A run's file serves too.
pub(crate) fn read(path: &Path, kind: StudyKind) -> Result<(Study, String, u32), Error> {
    let input::SettingsText { text, fleets } = input::read_settings(path, "settings file")?;
    let root = DeTable::parse(&text).map_err(|error| input::toml_error(path, &text, &error))?;
    let mut file = TomlFile { path, text: &text, table: root.into_inner() };
    let command = file.parsed::<String>("command")?.map(|command| command.to_ascii_lowercase());
    if let Some(other) = command.filter(|command| command != kind.name() && command != "run") {
        return Err(Error::input(format!(
            "{path:?} is for {other}, not {kind}: use gunnery {other} --config"
        )));
    }
    let mut study = Study::new(kind);
    let varied = match file.typed("vary")? {
        Some(OneOrMore::One(text)) => vec![text],
        Some(OneOrMore::More(texts)) => texts,
        None => Vec::new(),
    };
    let parse = |text: &String| {
        text.parse().map_err(|error| Error::input(format!("{path:?}, vary {text:?}: {error}")))
    };
    study.vary = varied.iter().map(parse).collect::<Result<_, _>>()?;
    study.lacking = file.typed("lacking")?.unwrap_or_default();
    study.rule_files = file.typed("rule_files")?.unwrap_or_default();

    let [has_games, has_luck] = ["games", "luck_adjusted"].map(|key| file.get(key).is_some());
    file.table = file
        .table
        .into_iter()
        .filter(|(key, _)| !OWN_KEYS.contains(&&*input::key_spelling(key.get_ref())))
        .collect();
    let Manifest { mut experiment, version, .. } = file.manifest(fleets, Some(crate::Mode::Run))?;
    experiment.games = if has_games { experiment.games } else { study.experiment.games };
    experiment.luck_adjusted |= !has_luck && study.experiment.luck_adjusted;
    let format = std::mem::replace(&mut experiment.format, study.experiment.format);
    study.experiment = experiment;
    Ok((study, version, format))
}

/// The text of a settings file that needs no other file.
pub(crate) fn write(study: &Study) -> String {
    fn line(key: &str, value: impl serde::Serialize) -> String {
        format!("{key} = {}\n", toml::Value::try_from(value).expect("every setting has a form in TOML"))
    }
    let mut own = line("command", study.kind.name());
    own.extend((!study.vary.is_empty()).then(|| line("vary", study.varied())));
    own.extend((!study.lacking.is_empty()).then(|| line("lacking", &study.lacking)));
    own.extend((!study.rule_files.is_empty()).then(|| line("rule_files", &study.rule_files)));
    let is_plain = study.kind == StudyKind::Tune && !study.experiment.luck_adjusted;
    own.extend(is_plain.then(|| line("luck_adjusted", false)));
    Manifest::write(&study.experiment).replacen(&line("command", "run"), &own, 1)
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write vary = [\"KEY=A,B,C\", \"KEY=LOW..HIGH\"]")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}
