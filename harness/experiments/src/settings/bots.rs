//! The bots that a user gives, and the trust that those of a file need.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Deserializer, Serialize, de};

use super::values::OneOrMore;
use crate::{
    Error, Message, Study,
    message::{set, switch},
};

/// The command of each bot, by its name.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Bots(pub BTreeMap<String, String>);

impl Bots {
    /// Reads texts of the form `NAME=COMMAND`.
    ///
    /// # Errors
    /// [`Error::BadInput`] for any other form, or a name that is given twice.
    pub fn parse(texts: &[String]) -> Result<Self, Error> {
        let mut bots = BTreeMap::new();
        for text in texts {
            let malformed = || {
                bad_input!(
                    "{text:?} is no bot: write NAME=COMMAND, as in ",
                    set("bot", "mine=python3 my_bot.py")
                )
            };
            let (name, command) = text.split_once('=').ok_or_else(malformed)?;
            if bots.insert(name.trim().to_owned(), command.trim().to_owned()).is_some() {
                return Err(bad_input!("the name {name:?} is taken: give the bot another"));
            }
        }
        Ok(Self(bots))
    }
}

impl<'de> Deserialize<'de> for Bots {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "give each bot's command by its name, as in mine = \"python3 my_bot.py\""
        )]
        enum Written {
            Table(BTreeMap<String, String>),
            Texts(OneOrMore),
        }
        match Written::deserialize(deserializer)? {
            Written::Table(commands) => Ok(Self(commands)),
            Written::Texts(texts) => Self::parse(&texts.into_list()).map_err(de::Error::custom),
        }
    }
}

impl Study {
    /// Adds bots to a study whose own come from a file. One that is given takes the place of its namesake.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the file is `distrusted`, and a bot that only it defines would take part.
    pub fn with_bots(mut self, Bots(given): Bots, distrusted: Option<&Path>) -> Result<Self, Error> {
        let named = self.with_every_name();
        let bots = &mut self.experiment.bots;
        bots.retain(|name, _| named.names(name) && !given.keys().any(|own| own.eq_ignore_ascii_case(name)));
        if let Some(file) = distrusted.filter(|_| !bots.is_empty()) {
            let commands =
                bots.iter().map(|(name, command)| message!(" ", set("bot", format!("{name}={command}"))));
            return Err(bad_input!(
                "{file:?} would start programs with your rights:",
                commands.fold(Message::default(), |all, next| all + next),
                "\nif you trust them, pass ",
                switch("allow_bots")
            ));
        }
        bots.extend(given);
        Ok(self)
    }
}
