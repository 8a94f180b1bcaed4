//! The ships of a set of rules, as `--fleet` and a rules file give them.

use std::{fmt, str::FromStr};

use gunnery_engine::{Rules, Shape};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeStruct,
};

use super::{table_keys::TableKeys, tidy};

/// Each ship's name and shape, not yet checked against a board.
///
/// ```
/// use gunnery_experiments::Ships;
///
/// assert_eq!("5, 3 x 2; X./XX 2".parse::<Ships>()?.to_string(), "5,3x2,X./XX,2");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ships(Vec<Ship>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Ship {
    name: String,
    shape: Shape,
}

impl Ships {
    /// Those of some rules.
    pub fn of(rules: &Rules) -> Self {
        let ship = |&kind| Ship { name: rules.ship_name(kind).to_owned(), shape: rules.shape(kind) };
        Self(rules.ships().iter().map(ship).collect())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Shape)> {
        self.0.iter().map(|ship| (ship.name.as_str(), ship.shape))
    }
}

/// A ship that is named by its text.
impl FromStr for Ship {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape = text.parse::<Shape>().map_err(|error| error.to_string())?;
        let is_length = text.trim().parse::<usize>().is_ok();
        Ok(Self {
            name: if is_length { shape.to_string() } else { text.split_whitespace().collect() },
            shape,
        })
    }
}

impl FromStr for Ships {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Spaces part ships too, unless they are inside one, as in `3 x 2`.
        let ships = |part: &str| match part.parse() {
            Ok(ship) => vec![Ok(ship)],
            Err(_) => part.split_whitespace().map(str::parse).collect(),
        };
        text.split([',', ';']).flat_map(ships).collect::<Result<_, _>>().map(Self)
    }
}

/// The shapes as `--fleet` takes them. A rectangle that is named `3x2` stays so.
impl fmt::Display for Ships {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |ship: &Ship| match !ship.shape.is_line() && ship.name.parse().as_ref() == Ok(ship) {
            true => ship.name.clone(),
            false => ship.shape.to_string(),
        };
        f.pad(&self.0.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}

impl Serialize for Ship {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_struct("Ship", 2)?;
        table.serialize_field("name", &self.name)?;
        match self.shape.is_line() {
            true => table.serialize_field("length", &self.shape.cells())?,
            false => table.serialize_field("shape", &self.shape.to_string())?,
        }
        table.end()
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
        f.write_str("a length, a shape in quotes, or a ship such as { name = \"Carrier\", length = 5 }")
    }

    fn visit_i64<E: Error>(self, length: i64) -> Result<Ship, E> {
        self.visit_str(&length.to_string())
    }

    fn visit_u64<E: Error>(self, length: u64) -> Result<Ship, E> {
        self.visit_str(&length.to_string())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Ship, E> {
        tidy(text).parse().map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Ship, A::Error> {
        let (mut keys, mut name, mut ship) = (TableKeys::new(["name", "length", "shape"]), None, None);
        while let Some(key) = map.next_key_seed(&mut keys)? {
            match key {
                "name" => name = Some(map.next_value()?),
                _ if ship.is_some() => {
                    return Err(A::Error::custom("this ship has both a length and a shape: keep one"));
                }
                _ => ship = Some(map.next_value::<Ship>()?),
            }
        }
        let lacking = "this ship has no length or shape: add one, such as length = 3 or shape = \"XX/X.\"";
        let ship = ship.ok_or_else(|| A::Error::custom(lacking))?;
        Ok(Ship { name: name.unwrap_or(ship.name), ..ship })
    }
}
