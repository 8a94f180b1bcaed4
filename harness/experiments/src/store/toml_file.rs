//! A TOML file that a person wrote. Keys are in any case, and values may be written as on the command line.

use std::{fmt::Display, path::Path, str::FromStr};

use gunnery_engine::suggest;
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use crate::{
    Error,
    input::{self, TableKeys, key_spelling},
};

pub(crate) struct TomlFile<'a> {
    pub(crate) path: &'a Path,
    pub(crate) text: &'a str,
    pub(crate) table: DeTable<'a>,
}

impl<'a> TomlFile<'a> {
    /// Refuses a key that is repeated, or not among the `known` words. `meaning` may rename a key, or refuse it.
    pub(crate) fn check_keys(
        &self,
        known: &'static str,
        meaning: impl Fn(&str) -> Result<&str, String>,
    ) -> Result<(), Error> {
        let mut keys = TableKeys::new(known.split(' '));
        for key in self.table.keys() {
            let admitted = meaning(key.get_ref()).and_then(|name| keys.admit(name));
            admitted.map_err(|cause| self.error_at(key.span().start, cause))?;
        }
        Ok(())
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Spanned<DeValue<'a>>> {
        self.table.iter().find(|(found, _)| key_spelling(found.get_ref()) == key).map(|(_, value)| value)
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
