use std::{fmt::Display, str::FromStr};

use gunnery_engine::suggest;

/// Why a name, with its options, gives no strategy or placement under some rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BuildError(String);

impl BuildError {
    /// An error with this message, which should give the cause and the fix.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

/// The options after a name, as in `admiral:effort=2,learn=false`. One that nobody asks for is an error.
#[derive(Clone, Debug)]
pub struct Options {
    name: String,
    given: Vec<(String, String)>,
    asked: Vec<&'static str>,
}

impl Options {
    pub(crate) fn parse(text: &str) -> Result<Self, BuildError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let name = name.trim().to_owned();
        let mut given: Vec<(String, String)> = Vec::new();
        for part in options.split(',').filter(|_| !options.trim().is_empty()) {
            let is_key =
                |key: &str| key.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
            match (part.split_once('=').filter(|(key, _)| is_key(key)), given.last_mut()) {
                (Some((key, value)), _) => given.push((key.trim().to_ascii_lowercase(), value.to_owned())),
                // A comma that starts no new option belongs to the value, as in a file's name.
                (None, Some((_, value))) => *value = format!("{value},{part}"),
                (None, None) => {
                    return Err(BuildError::new(format!(
                        "{text:?} has a malformed option: write NAME:OPTION=VALUE"
                    )));
                }
            }
        }
        given.iter_mut().for_each(|(_, value)| *value = value.trim().to_owned());
        given.sort();
        match given.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(BuildError::new(format!("{text:?} gives the option {:?} twice", pair[0].0))),
            None => Ok(Self { name, given, asked: Vec::new() }),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The value of an option, if it was given.
    pub fn get<T: FromStr<Err: Display>>(&mut self, key: &'static str) -> Result<Option<T>, BuildError> {
        self.asked.push(key);
        let Some((_, value)) = self.given.iter_mut().find(|(given, _)| given == key) else { return Ok(None) };
        value.parse().map(Some).or_else(|error| {
            // `True` is read as `true`, and then labelled so.
            let lower = value.to_lowercase();
            let invalid =
                |_| BuildError::new(format!("{value:?} is not a valid {key} for {}: {error}", self.name));
            let parsed = lower.parse().map_err(invalid)?;
            *value = lower;
            Ok(Some(parsed))
        })
    }

    /// Refuses any option that has not been asked for. Call it before slow set-up; the registry does so after.
    pub fn refuse_others(&self) -> Result<(), BuildError> {
        let Some((key, _)) = self.given.iter().find(|(key, _)| !self.asked.contains(&key.as_str())) else {
            return Ok(());
        };
        let advice = suggest(key, self.asked.iter().copied());
        Err(BuildError::new(format!("unknown option {key:?} for {}: {advice}", self.name)))
    }

    /// The name and the options in one spelling, whatever their order and case.
    pub(crate) fn label(&self, name: &str) -> String {
        let options: Vec<_> = self.given.iter().map(|(key, value)| format!("{key}={value}")).collect();
        if options.is_empty() { name.to_owned() } else { format!("{name}:{}", options.join(",")) }
    }
}
