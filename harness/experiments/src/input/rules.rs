//! The rules file, which is also the `[rules]` table of `run.toml`.

use std::{fmt, marker::PhantomData, path::Path, str::FromStr};

use gunnery_engine::{Rules, RulesBuilder, RulesError, Wrecks, suggest};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, MapAccess, Visitor},
    ser::SerializeStruct,
};
use toml::de::{DeTable, ValueDeserializer};

use super::{
    Blocked, SalvoSize, SettingsText, Ships, YesOrNo,
    as_text::Text,
    read_settings, relabel,
    table_keys::{TableKeys, key_spelling},
    text::{error_at, shown, tidy},
    toml_error,
};
use crate::Error;

const KEYS: &[&str] = &[
    "name",
    "preset",
    "board",
    "fleet",
    "touching",
    "answers",
    "turns",
    "flips",
    "blocked",
    "wrecks",
    "salvo_size",
    "equal_turns",
];

/// Rules as a file gives them: a preset's name, or a table of settings. They are written in full, but for
/// house rules that are not in use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RulesFile(pub(crate) Rules);

/// The rules that `--rules` names: a preset, a rules file or the `run.toml` of a result folder.
pub(crate) fn load_rules(name: &str) -> Result<Rules, Error> {
    let path = Path::new(name);
    if let Some(preset) = Rules::preset(name) {
        return Ok(preset);
    }
    if !path.exists() && !name.contains(['.', '/', '\\']) {
        let advice = suggest(name, Rules::PRESETS.iter().copied());
        return Err(Error::input(format!("unknown rules {name:?}, neither a preset nor a file: {advice}")));
    }
    parse_rules(path, &read_settings(path, "rules file")?.text)
}

/// The rules in the bytes of a rules file, or of a `run.toml`.
///
/// # Errors
/// [`Error::BadInput`] with the name, the line and the cause.
pub fn rules_from_bytes(name: &str, bytes: &[u8]) -> Result<Rules, Error> {
    parse_rules(name.as_ref(), &SettingsText::read(bytes, name.as_ref(), "rules file")?.text)
}

fn parse_rules(path: &Path, text: &str) -> Result<Rules, Error> {
    let root = DeTable::parse(text).map_err(|error| toml_error(path, text, &error))?;
    let find = |table: &DeTable<'_>, name: &str| {
        table.keys().find(|key| key_spelling(key.get_ref()) == name).map(|key| key.span().start)
    };
    let is_wrapper = KEYS.iter().all(|key| find(root.get_ref(), key).is_none());
    let wrapped =
        root.get_ref().iter().find(|(key, _)| is_wrapper && key.get_ref().eq_ignore_ascii_case("rules"));
    let value = match wrapped {
        Some((_, value)) => value.clone(),
        None if root.get_ref().is_empty() => {
            return Err(Error::input(format!(
                "{} sets no rules: add a line such as board = \"8x8\"",
                shown(path)
            )));
        }
        None => toml::Spanned::new(root.span(), toml::de::DeValue::Table(root.into_inner())),
    };
    let draft = Draft::deserialize(ValueDeserializer::from(value.clone()));
    draft.map_err(|error| toml_error(path, text, &error))?.build().map_err(|(error, keys)| {
        let table = value.get_ref().as_table();
        let offset = keys.iter().find_map(|key| find(table?, key));
        error_at(path, text, offset.unwrap_or_default(), &error.to_string())
    })
}

impl Serialize for RulesFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rules) = self;
        let mut table = serializer.serialize_struct("Rules", 6)?;
        table.serialize_field("name", rules.name())?;
        table.serialize_field("board", &rules.board().to_string())?;
        table.serialize_field("touching", rules.touching().name())?;
        table.serialize_field("answers", rules.answers().name())?;
        table.serialize_field("turns", rules.turns().name())?;
        if rules.flips() {
            table.serialize_field("flips", &true)?;
        }
        if !rules.blocked().is_empty() {
            table.serialize_field("blocked", &Blocked::of(rules).to_string())?;
        }
        if rules.wrecks() == Wrecks::Shown {
            table.serialize_field("wrecks", rules.wrecks().name())?;
        }
        if let Some(size) = rules.salvo_size() {
            table.serialize_field("salvo_size", &size)?;
        }
        if rules.equal_turns() {
            table.serialize_field("equal_turns", &true)?;
        }
        table.serialize_field("fleet", &Ships::of(rules))?;
        table.end()
    }
}

impl<'de> Deserialize<'de> for RulesFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Draft::deserialize(deserializer)?.build().map(Self).map_err(|(error, _)| de::Error::custom(error))
    }
}

type Change = Box<dyn FnOnce(RulesBuilder) -> RulesBuilder>;

/// Settings that have been read, in any order, and not yet checked together.
struct Draft {
    name: Option<String>,
    preset: Rules,
    changes: Vec<Change>,
}

impl Draft {
    /// The rules, or an error with the keys that may be to blame.
    fn build(self) -> Result<Rules, (RulesError, [&'static str; 2])> {
        let builder =
            self.changes.into_iter().fold(self.preset.to_builder(), |builder, change| change(builder));
        let rules = builder.build().map_err(|error| {
            let keys = match error {
                RulesError::BlockedOffBoard(..) | RulesError::BlockedOut(_) | RulesError::OpenArea(..) => {
                    ["blocked"; 2]
                }
                RulesError::WrecksWithoutSinkings => ["wrecks"; 2],
                RulesError::SalvoSize(_) | RulesError::SalvoSizeWithoutSalvo(_) => ["salvo_size"; 2],
                _ => ["fleet", "board"],
            };
            (error, keys)
        })?;
        let Some(name) = self.name else { return Ok(relabel(&self.preset, &rules)) };
        match Rules::preset(&name) {
            // Other rules must not pass for a preset in tables.
            Some(namesake) => Ok(relabel(&namesake, &rules)),
            None => rules.to_builder().name(&name).build().map_err(|error| (error, ["name"; 2])),
        }
    }
}

impl<'de> Deserialize<'de> for Draft {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self { name: None, preset: Rules::classic(), changes: Vec::new() })
    }
}

impl<'de> Visitor<'de> for Draft {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a preset, or a table of rules")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self { preset: tidy(name).parse::<Preset>().map_err(E::custom)?.0, ..self })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        fn change<T: 'static>(value: T, set: fn(RulesBuilder, T) -> RulesBuilder) -> Change {
            Box::new(move |builder| set(builder, value))
        }
        let mut keys = TableKeys::new(KEYS.iter().copied());
        while let Some(key) = map.next_key_seed(&mut keys)? {
            let one = Text::ONE;
            self.changes.push(match key {
                "name" => {
                    self.name = Some(map.next_value()?);
                    continue;
                }
                "preset" => {
                    self.preset = next::<_, Preset>(&mut map, one)?.0;
                    continue;
                }
                "board" => change(next(&mut map, Text::BOARD)?, RulesBuilder::board),
                "touching" => change(next(&mut map, one)?, RulesBuilder::touching),
                "answers" => change(next(&mut map, one)?, RulesBuilder::answers),
                "turns" => change(next(&mut map, one)?, RulesBuilder::turns),
                "flips" => change(next::<_, YesOrNo>(&mut map, one)?.0, RulesBuilder::flips),
                "blocked" => {
                    change(next::<_, Blocked>(&mut map, Text::CELLS)?.cells().to_vec(), RulesBuilder::blocked)
                }
                "wrecks" => change(next(&mut map, one)?, RulesBuilder::wrecks),
                "salvo_size" => change(next::<_, SalvoSize>(&mut map, one)?.0, RulesBuilder::salvo_size),
                "equal_turns" => change(next::<_, YesOrNo>(&mut map, one)?.0, RulesBuilder::equal_turns),
                _ => change(map.next_value()?, |builder, ships: Ships| builder.shapes(ships.iter())),
            });
        }
        Ok(self)
    }
}

struct Preset(Rules);

impl FromStr for Preset {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown =
            || format!("unknown preset {name:?}: {}", suggest(name, Rules::PRESETS.iter().copied()));
        Rules::preset(name).map(Self).ok_or_else(unknown)
    }
}

/// The next value of a table, written as it is on the command line.
fn next<'de, A: MapAccess<'de>, T: FromStr<Err: fmt::Display>>(
    map: &mut A,
    text: Text,
) -> Result<T, A::Error> {
    map.next_value_seed(Parsed(text, PhantomData))
}

/// Parses while the value is being read, so that an error has its line.
struct Parsed<T>(Text, PhantomData<T>);

impl<'de, T: FromStr<Err: fmt::Display>> DeserializeSeed<'de> for Parsed<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        self.0.deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
