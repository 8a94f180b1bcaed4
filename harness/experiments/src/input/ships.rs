//! The ships of a set of rules, as `--fleet` and a rules file give them.

use std::{fmt, str::FromStr};

use gunnery_engine::Rules;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, MapAccess, SeqAccess, Visitor},
};

use super::{table_keys::TableKeys, tidy};

/// Each ship's name and length, not yet checked against a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ships(Vec<Ship>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Ship {
    name: String,
    length: usize,
}

impl Ships {
    pub(super) fn of(rules: &Rules) -> Self {
        let ship = |&kind| Ship { name: rules.ship_name(kind).to_owned(), length: kind.length() };
        Self(rules.ships().iter().map(ship).collect())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|ship| (ship.name.as_str(), ship.length))
    }
}

impl Ship {
    fn unnamed(length: usize) -> Self {
        Self { name: length.to_string(), length }
    }
}

impl FromStr for Ships {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lengths =
            text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|part| !part.is_empty());
        let refuse = |part| format!("{part:?} is not a length: write lengths from 1 up, such as 5,4,3,3,2");
        lengths
            .map(|part| part.parse().map(Ship::unnamed).map_err(|_| refuse(part)))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for Ships {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShipsVisitor)
    }
}

struct ShipsVisitor;

impl<'de> Visitor<'de> for ShipsVisitor {
    type Value = Ships;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of ships, such as [5, 4, 3] or [{ name = \"Carrier\", length = 5 }]")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Ships, E> {
        tidy(text).parse().map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, length: u64) -> Result<Ships, E> {
        self.visit_str(&length.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut ships: A) -> Result<Ships, A::Error> {
        std::iter::from_fn(|| ships.next_element().transpose()).collect::<Result<_, _>>().map(Ships)
    }
}

impl<'de> Deserialize<'de> for Ship {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShipVisitor)
    }
}

struct ShipVisitor;

impl<'de> Visitor<'de> for ShipVisitor {
    type Value = Ship;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a length, or a ship such as { name = \"Carrier\", length = 5 }")
    }

    fn visit_i64<E: Error>(self, length: i64) -> Result<Ship, E> {
        self.visit_str(&length.to_string())
    }

    fn visit_u64<E: Error>(self, length: u64) -> Result<Ship, E> {
        self.visit_str(&length.to_string())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Ship, E> {
        let refuse = |_| E::custom(format!("{text:?} is not a length: give a whole number from 1 up"));
        text.trim().parse().map(Ship::unnamed).map_err(refuse)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Ship, A::Error> {
        let (mut keys, mut name, mut ship) = (TableKeys::new(["name", "length"]), None, None);
        while let Some(key) = map.next_key_seed(&mut keys)? {
            match key {
                "name" => name = Some(map.next_value()?),
                _ => ship = Some(map.next_value::<Ship>()?),
            }
        }
        let ship =
            ship.ok_or_else(|| A::Error::custom("this ship has no length: add one, such as length = 3"))?;
        Ok(Ship { name: name.unwrap_or(ship.name), ..ship })
    }
}
