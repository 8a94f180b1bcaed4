//! A TOML file that a person wrote. Keys are in any case, and values may be written as on the command line.

use std::path::Path;

use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{table_keys::TableKeys, text::error_at, toml_error};
use crate::Error;

pub(crate) struct TomlFile<'a> {
    path: &'a Path,
    text: &'a str,
    table: DeTable<'a>,
}

impl<'a> TomlFile<'a> {
    /// A number with a point becomes the text that was typed, so that `games = 10.000` is not taken for ten.
    pub(crate) fn parse(path: &'a Path, text: &'a str) -> Result<Self, Error> {
        let mut table = DeTable::parse(text).map_err(|error| toml_error(path, text, &error))?.into_inner();
        for (_, value) in table.iter_mut() {
            if value.get_ref().is_float() {
                *value.get_mut() = DeValue::String(text[value.span()].into());
            }
        }
        Ok(Self { path, text, table })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// Gives each key its one spelling, and refuses one that is unknown or repeated.
    /// `meaning` may first rename a key, or refuse it.
    pub(crate) fn with_keys(
        self,
        known: impl IntoIterator<Item = &'static str>,
        meaning: impl Fn(&str) -> Result<&str, String>,
    ) -> Result<Self, Error> {
        let (mut keys, mut table) = (TableKeys::new(known), DeTable::new());
        for (key, value) in self.table {
            let name = meaning(key.get_ref()).and_then(|name| keys.admit(name));
            let name = name.map_err(|cause| error_at(self.path, self.text, key.span().start, &cause))?;
            table.insert(Spanned::new(key.span(), name.into()), value);
        }
        Ok(Self { table, ..self })
    }

    /// The keys that a type has, whatever others there are.
    pub(crate) fn read<T: Deserialize<'a>>(&self) -> Result<T, Error> {
        let whole = Spanned::new(0..self.text.len(), DeValue::Table(self.table.clone()));
        T::deserialize(ValueDeserializer::from(whole))
            .map_err(|error| toml_error(self.path, self.text, &error))
    }
}
