//! How the values of settings are read and written, where serde's own way will not do.

use std::{fmt, str::FromStr};

use gunnery_engine::Board;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Shard,
    input::{Blocked, YesOrNo, as_text::Text, one_of, parse_count, parse_seed},
};

/// What a panic, an illegal shot or a broken bot does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnFault {
    /// It ends the experiment.
    Stop,
    /// It loses a duel, or scores a solo game as the whole board.
    Forfeit,
}

impl FromStr for OnFault {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        one_of(text, &[("stop", Self::Stop), ("forfeit", Self::Forfeit)])
    }
}

impl fmt::Display for OnFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Stop { "stop" } else { "forfeit" })
    }
}

pub(super) fn yes_or_no<'de, D: Deserializer<'de>>(value: D) -> Result<Option<bool>, D::Error> {
    Text::ONE.parse(value, |text| text.parse().map(|YesOrNo(is_on)| is_on))
}

pub(super) fn blocked<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Blocked>, D::Error> {
    Text::CELLS.parse(value, str::parse)
}

pub(super) fn count<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u64>, D::Error> {
    Text::ONE.parse(value, parse_count)
}

pub(super) fn board<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Board>, D::Error> {
    Text::BOARD.parse(value, str::parse)
}

pub(super) fn shard<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Shard>, D::Error> {
    Text::joined_by("/").parse(value, str::parse)
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "give text, or a list of texts")]
pub(super) enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl OneOrMore {
    pub(super) fn into_list(self) -> Vec<String> {
        match self {
            Self::One(text) => vec![text],
            Self::More(texts) => texts,
        }
    }
}

/// A list, or one text with spaces between the names.
pub(super) fn names<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Vec<String>>, D::Error> {
    Ok(Some(match OneOrMore::deserialize(value)? {
        OneOrMore::One(text) => {
            text.split_whitespace().map(|name| name.trim_end_matches(',').to_owned()).collect()
        }
        OneOrMore::More(names) => names,
    }))
}

pub(super) mod seed {
    use super::*;

    /// TOML's integers stop at 2^63.
    pub(in crate::settings) fn serialize<S: Serializer>(
        seed: &Option<u64>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        match seed.filter(|&seed| i64::try_from(seed).is_err()) {
            Some(large) => out.collect_str(&large),
            None => seed.serialize(out),
        }
    }

    pub(in crate::settings) fn deserialize<'de, D: Deserializer<'de>>(
        value: D,
    ) -> Result<Option<u64>, D::Error> {
        Text::ONE.parse(value, parse_seed)
    }
}

pub(super) mod varied {
    use super::*;
    use crate::Vary;

    pub(in crate::settings) fn serialize<S: Serializer>(
        all: &Option<Vec<Vary>>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        all.as_ref().map(|all| all.iter().map(Vary::to_string).collect::<Vec<_>>()).serialize(out)
    }

    pub(in crate::settings) fn deserialize<'de, D: Deserializer<'de>>(
        value: D,
    ) -> Result<Option<Vec<Vary>>, D::Error> {
        let parse =
            |text: String| text.parse().map_err(|error| D::Error::custom(format!("{text:?}: {error}")));
        OneOrMore::deserialize(value)?.into_list().into_iter().map(parse).collect::<Result<_, _>>().map(Some)
    }
}
