//! Players outside the process: programs that speak the protocol of `docs/bots.md` on standard input and output.

mod connection;
mod placeholders;
mod player;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod process;
mod protocol;
mod transcript;

use std::{path::Path, sync::Arc, time::Duration};

pub use connection::Connection;
use gunnery_engine::{Fault, Rules};
use gunnery_strategies::{BuildError, Options, Placement, Registry, Strategy};
use player::Player;
pub use process::adopt_strays;
pub use protocol::{Role, read_cells};
pub use transcript::ProtocolLog;

use crate::Error;

/// How every bot of a command is run.
#[derive(Clone, Debug)]
pub struct BotOptions {
    pub greeting_timeout: Duration,
    pub move_timeout: Duration,
    pub log: Option<Arc<ProtocolLog>>,
}

impl Default for BotOptions {
    fn default() -> Self {
        Self { greeting_timeout: Duration::from_secs(5), move_timeout: Duration::from_secs(10), log: None }
    }
}

/// A program that can be started as a player.
#[derive(Clone)]
pub struct Bot {
    name: String,
    /// The program and its arguments; never empty.
    words: Vec<String>,
    options: BotOptions,
    /// Whether to send lines that this version does not have, as a later one may.
    sends_unknown_lines: bool,
}

impl Bot {
    /// Splits the command as a shell would. It starts nothing.
    pub fn new(name: &str, command: &str, options: BotOptions) -> Result<Self, Error> {
        let command = command.trim();
        // Whoever writes a bare path with spaces in it means one word.
        let words =
            if Path::new(command).is_file() { Some(vec![command.to_owned()]) } else { shlex::split(command) };
        match words {
            None => Err(Error::input(format!("the command {command:?} has an open quote: close it"))),
            Some(words) if words.is_empty() => {
                Err(Error::input("a bot's command is empty: give one such as \"python3 my_bot.py\""))
            }
            Some(words) => Ok(Self { name: name.to_owned(), words, options, sends_unknown_lines: false }),
        }
    }

    /// The same bot, sent an unknown line ahead of each request.
    pub fn with_unknown_lines(self) -> Self {
        Self { sends_unknown_lines: true, ..self }
    }

    /// Adds it under its name, as a strategy and as a placement.
    ///
    /// Each gunner and each placer has a process of its own, so the one that hides a fleet never fires at it.
    pub fn register(&self, registry: Registry) -> Result<Registry, Error> {
        const ABOUT: &str = "An external bot";
        check_name(&self.name, &registry)?;
        let (shooter, placer) = (self.clone(), self.clone());
        let registry = registry.with_strategy(&self.name, ABOUT, move |options, _| {
            let bot = shooter.with_options(options)?;
            Ok(Strategy::from_fn(move |rules| Ok(bot.start(rules, Role::Shoot)?)).external())
        });
        Ok(registry.with_placement(&self.name, ABOUT, move |options, _| {
            let bot = placer.with_options(options)?;
            Ok(Placement::from_fn(move |rules| Ok(bot.start(rules, Role::Place)?)).external())
        }))
    }

    fn with_options(&self, options: &mut Options) -> Result<Self, BuildError> {
        Ok(Self { words: placeholders::fill(&self.name, &self.words, &options.take_all())?, ..self.clone() })
    }

    fn start(&self, rules: &Rules, role: Role) -> Result<Box<Player>, Fault> {
        Player::start(self.clone(), rules, role).map(Box::new)
    }
}

/// A name must survive `STRATEGY:OPTION@PLACEMENT` and a spreadsheet, and never pass for another player's.
fn check_name(name: &str, registry: &Registry) -> Result<(), Error> {
    let plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        && name.chars().count() <= 64;
    let taken =
        registry.strategies().chain(registry.placements()).any(|(other, _)| other.eq_ignore_ascii_case(name));
    if !plain {
        Err(Error::input(format!(
            "{name:?} cannot name a bot: use up to 64 letters, digits, '-', '_' and '.', starting with a letter or digit"
        )))
    } else if taken {
        Err(Error::input(format!("the name {name:?} is taken: give the bot another")))
    } else {
        Ok(())
    }
}
