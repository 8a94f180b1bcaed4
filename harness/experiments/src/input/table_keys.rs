//! Checks the keys of any TOML table that a person wrote.

use gunnery_engine::suggest;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed},
};

/// Reads the keys of one table however they are spelt, refusing unknown and repeated ones.
pub(crate) struct TableKeys {
    known: Vec<&'static str>,
    seen: Vec<&'static str>,
}

impl TableKeys {
    pub(crate) fn new(known: impl IntoIterator<Item = &'static str>) -> Self {
        Self { known: known.into_iter().collect(), seen: Vec::new() }
    }

    /// The known key that the table's next one stands for.
    pub(crate) fn admit(&mut self, found: &str) -> Result<&'static str, String> {
        let name = key_spelling(found);
        let Some(&key) = self.known.iter().find(|&&key| key == name) else {
            return Err(format!("unknown key {found:?}: {}", suggest(found, self.known.iter().copied())));
        };
        if self.seen.contains(&key) {
            return Err(format!("{key} is set twice: keep one"));
        }
        self.seen.push(key);
        Ok(key)
    }
}

impl<'de> DeserializeSeed<'de> for &mut TableKeys {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.admit(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A key may be in any case, and have the hyphens of its flag.
pub(crate) fn key_spelling(key: &str) -> String {
    key.trim().to_ascii_lowercase().replace('-', "_")
}
