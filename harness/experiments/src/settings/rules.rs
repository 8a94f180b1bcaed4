//! The settings that make the rules.

use std::fmt;

use gunnery_engine::{Rules, Turns};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::Settings;
use crate::{
    Error,
    input::{Blocked, RulesFile, load_rules, relabel},
};

/// Where some rules are to be found.
#[derive(Clone, Debug)]
pub enum RulesSource {
    /// Under the name of a preset, or the path of a rules file.
    Named(String),
    /// Here. Serde has them as the table of a rules file.
    Given(Rules),
}

impl Settings {
    /// The rules that they name, or else `classic`, with any changes.
    ///
    /// # Errors
    /// [`Error::BadInput`] for an unknown preset, a file that cannot be read, or a fleet that does not suit the board.
    pub fn rules(&self) -> Result<Rules, Error> {
        let base = match &self.rules {
            None => Rules::classic(),
            Some(RulesSource::Named(name)) => load_rules(name)?,
            Some(RulesSource::Given(rules)) => rules.clone(),
        };
        let turns = self.turns.unwrap_or(base.turns());
        // Other turns leave the size of a salvo behind.
        let inherited_size = base.salvo_size().filter(|_| turns == Turns::Salvo);
        let mut builder = (base.to_builder())
            .board(self.board.unwrap_or(base.board()))
            .touching(self.touching.unwrap_or(base.touching()))
            .answers(self.answers.unwrap_or(base.answers()))
            .turns(turns)
            .flips(self.flips.unwrap_or(base.flips()))
            .blocked(self.blocked.as_ref().map_or(base.blocked(), Blocked::cells).iter().copied())
            .wrecks(self.wrecks.unwrap_or(base.wrecks()))
            .salvo_size(self.salvo_size.map_or(inherited_size, |size| size.0))
            .equal_turns(self.equal_turns.unwrap_or(base.equal_turns()));
        if let Some(ships) = &self.fleet {
            builder = builder.shapes(ships.iter());
        }
        let rules = builder.build().map_err(Error::input)?;
        Ok(if rules == base { rules } else { relabel(&base, &rules) })
    }
}

impl Serialize for RulesSource {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Named(name) => name.serialize(serializer),
            Self::Given(rules) => RulesFile(rules.clone()).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for RulesSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SourceVisitor)
    }
}

struct SourceVisitor;

impl<'de> Visitor<'de> for SourceVisitor {
    type Value = RulesSource;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a preset, the path of a rules file, or a table of rules")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<RulesSource, E> {
        Ok(RulesSource::Named(name.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<RulesSource, A::Error> {
        RulesFile::deserialize(MapAccessDeserializer::new(table))
            .map(|RulesFile(rules)| RulesSource::Given(rules))
    }
}
