use gunnery_engine::suggest;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed},
};

/// Reads the keys of one table in any letter case, refusing unknown and repeated ones.
pub(super) struct TableKeys {
    known: &'static [&'static str],
    seen: Vec<&'static str>,
}

impl TableKeys {
    pub(super) fn new(known: &'static [&'static str]) -> Self {
        Self { known, seen: Vec::new() }
    }
}

impl<'de> DeserializeSeed<'de> for &mut TableKeys {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let found = String::deserialize(deserializer)?;
        let Some(&key) = self.known.iter().find(|key| key.eq_ignore_ascii_case(found.trim())) else {
            let advice = suggest(&found, self.known.iter().copied());
            return Err(de::Error::custom(format!("unknown key {found:?}: {advice}")));
        };
        if self.seen.contains(&key) {
            return Err(de::Error::custom(format!("{key} is set twice: keep one")));
        }
        self.seen.push(key);
        Ok(key)
    }
}
