//! For serde: a value that is written as it is on the command line, whether or not it is in quotes.

use std::{
    fmt::{self, Display},
    str::FromStr,
};

use serde::{
    Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, SeqAccess, Visitor},
};

use super::tidy;

pub(crate) fn serialize<S: Serializer>(
    value: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Text::ONE.parse(deserializer, str::parse)
}

/// Reads text, a number or a bool as text.
#[derive(Clone, Copy)]
pub(crate) struct Text {
    /// What joins the parts of a list, if one will do.
    joiner: Option<&'static str>,
}

impl Text {
    pub(crate) const ONE: Self = Self { joiner: None };
    /// Takes `[8, 8]` for `8x8`.
    pub(crate) const BOARD: Self = Self::joined_by("x");
    /// Takes `["A1", "C3-C5"]` for `A1,C3-C5`.
    pub(crate) const CELLS: Self = Self::joined_by(",");

    pub(crate) const fn joined_by(joiner: &'static str) -> Self {
        Self { joiner: Some(joiner) }
    }

    pub(crate) fn parse<'de, D: Deserializer<'de>, T, E: Display>(
        self,
        deserializer: D,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, D::Error> {
        parse(&self.deserialize(deserializer)?).map(Some).map_err(D::Error::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Text {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Text {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, true or false")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<String, E> {
        Ok(tidy(text).trim().to_owned())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<String, A::Error> {
        let joiner = self.joiner.ok_or_else(|| A::Error::custom("give one value, and not a list"))?;
        let parts = std::iter::from_fn(|| parts.next_element_seed(Self::ONE).transpose());
        Ok(parts.collect::<Result<Vec<_>, _>>()?.join(joiner))
    }
}
