//! A TOML file that a person wrote. Keys are in any case, and values may be written as on the command line.

use std::{fmt::Display, path::Path, str::FromStr};

use gunnery_engine::suggest;
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use crate::{Error, input};

pub(crate) struct TomlFile<'a> {
    pub(crate) path: &'a Path,
    pub(crate) text: &'a str,
    pub(crate) table: DeTable<'a>,
}

impl<'a> TomlFile<'a> {
    /// Refuses a key that is repeated, or not among the `known` words. `meaning` may rename a key, or refuse it.
    pub(crate) fn check_keys(
        &self,
        known: &str,
        meaning: impl Fn(String) -> Result<String, String>,
    ) -> Result<(), Error> {
        let mut seen = Vec::new();
        for key in self.table.keys() {
            let refusal = |cause| self.error_at(key.span().start, cause);
            let name = meaning(spelling(key.get_ref())).map_err(refusal)?;
            if seen.contains(&name) {
                return Err(refusal(format!("{name} is set twice: keep one")));
            } else if known.split(' ').all(|known| known != name) {
                return Err(refusal(format!(
                    "unknown key {:?}: {}",
                    key.get_ref(),
                    suggest(key.get_ref(), known.split(' '))
                )));
            }
            seen.push(name);
        }
        Ok(())
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Spanned<DeValue<'a>>> {
        self.table.iter().find(|(found, _)| spelling(found.get_ref()) == key).map(|(_, value)| value)
    }

    pub(crate) fn typed<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>, Error> {
        let read = |value: &Spanned<DeValue<'a>>| T::deserialize(ValueDeserializer::from(value.clone()));
        self.get(key).map(read).transpose().map_err(|error| input::toml_error(self.path, self.text, &error))
    }

    pub(crate) fn parsed<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, Error> {
        self.parsed_by(key, str::parse)
    }

    /// Reads a value from its text, whether or not that is in quotes.
    pub(crate) fn parsed_by<T, E: Display>(
        &self,
        key: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let read = |value: &Spanned<DeValue<'_>>| {
            let text = value.get_ref().as_str().unwrap_or(&self.text[value.span()]);
            parse(input::tidy(text).trim()).map_err(|cause| self.error_at(value.span().start, cause))
        };
        self.get(key).map(read).transpose()
    }

    pub(crate) fn word<T: Copy>(&self, key: &str, meanings: &[(&str, T)]) -> Result<Option<T>, Error> {
        self.parsed_by(key, |text| {
            let meaning = meanings.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
            let advice = || suggest(text, meanings.iter().map(|&(word, _)| word));
            meaning
                .map(|&(_, meaning)| meaning)
                .ok_or_else(|| format!("{key} cannot be {text:?}: {}", advice()))
        })
    }

    fn error_at(&self, offset: usize, cause: impl Display) -> Error {
        let line = self.text[..offset].matches('\n').count() + 1;
        Error::input(format!("{:?}, line {line}: {cause}", self.path))
    }
}

pub(crate) fn spelling(key: &str) -> String {
    key.trim().to_ascii_lowercase().replace('-', "_")
}
