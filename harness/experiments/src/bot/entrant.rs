//! A bot that has a folder of its own, as each entrant of a contest does.

use std::{path::PathBuf, time::Duration};

use gunnery_engine::{Debrief, Fault, Fleet, Placer, Rules, Stream};
use gunnery_strategies::{Placement, Registry};
use serde::{Deserialize, Serialize};

use super::{Bot, BotOptions, Role, is_taken, player::Player};
use crate::{Error, text::printable};

/// How a bot of a contest is run. It hides its own fleets if it offers to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    /// Where it is started.
    pub folder: PathBuf,
    /// Its own time for each reply, in seconds.
    pub move_timeout: Option<f64>,
    /// Its own time for the greeting, in seconds.
    pub greeting_timeout: Option<f64>,
}

impl Entrant {
    /// The bot that this command starts in the entrant's folder.
    ///
    /// # Errors
    /// [`Error::BadInput`] if the folder is not here, or the command or a time limit is malformed.
    pub fn bot(&self, name: &str, command: &str, usual: &BotOptions) -> Result<Bot, Error> {
        if !self.folder.is_dir() {
            return Err(Error::input(format!(
                "{name} is started in {:?}, which is not here: go to the directory in which the contest was started",
                self.folder
            )));
        }
        let time = |own: Option<f64>, usual| match own {
            Some(seconds) if (0.001..=1e6).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
            Some(seconds) => Err(Error::input(format!(
                "{name} has a time limit of {seconds}: give from 0.001 to 1000000 seconds"
            ))),
            None => Ok(usual),
        };
        let options = BotOptions {
            move_timeout: time(self.move_timeout, usual.move_timeout)?,
            greeting_timeout: time(self.greeting_timeout, usual.greeting_timeout)?,
            log: usual.log.clone(),
        };
        Bot::in_folder(name, command, options, Some(&self.folder))
    }

    /// A person's name will do, but for the marks that part a player's name from its options, placement and number.
    pub(crate) fn check_name(name: &str, registry: &Registry) -> Result<(), String> {
        let is_plain = name == name.trim()
            && printable(name) == name
            && !name.contains([':', '@', '#'])
            && !name.contains("path=");
        if !is_plain || !(1..=64).contains(&name.chars().count()) {
            Err(format!(
                "{name:?} cannot name an entrant: set name to up to 64 printable characters, without ':', '@' or '#'"
            ))
        } else if is_taken(name, registry) {
            Err(format!("the name {name:?} is taken: give the entrant another"))
        } else {
            Ok(())
        }
    }
}

impl Bot {
    /// Adds it as a strategy, and as a placement that is the `usual` one unless the bot offers to place.
    pub(crate) fn register_as_entrant(
        &self,
        registry: Registry,
        usual: &Placement,
    ) -> Result<Registry, Error> {
        Entrant::check_name(&self.name, &registry).map_err(Error::input)?;
        let usual = usual.clone();
        Ok(self.register_with(registry, move |bot| {
            let fallback = usual.clone();
            let placement = Placement::from_fn(move |rules| {
                let mut placer = EntrantPlacer {
                    bot: bot.clone(),
                    usual: fallback.clone(),
                    rules: rules.clone(),
                    chosen: None,
                };
                if !bot.starts_late {
                    placer.chosen()?;
                }
                Ok(Box::new(placer))
            });
            placement.listed_like(&usual)
        }))
    }
}

struct EntrantPlacer {
    bot: Bot,
    usual: Placement,
    rules: Rules,
    /// Absent until the bot has said what it offers.
    chosen: Option<Box<dyn Placer>>,
}

impl EntrantPlacer {
    fn chosen(&mut self) -> Result<&mut Box<dyn Placer>, Fault> {
        let choose = || match Player::start_if_offered(&self.bot, &self.rules, Role::Place)? {
            Some(own) => Ok(Box::new(own) as _),
            None => self.usual.placer(&self.rules),
        };
        let chosen = self.chosen.take().map_or_else(choose, Ok)?;
        Ok(self.chosen.insert(chosen))
    }
}

impl Placer for EntrantPlacer {
    fn place(&mut self, rules: &Rules, game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        self.chosen()?.place(rules, game, stream)
    }

    fn begin_match(&mut self) -> Result<(), Fault> {
        self.chosen()?.begin_match()
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.chosen()?.end_game(debrief)
    }
}
