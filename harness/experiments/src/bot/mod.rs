//! Players outside the process: programs that speak the protocol of `docs/bots.md` on standard input and output.

mod connection;
mod conversation;
mod entrant;
mod examiner;
mod offer;
mod placeholders;
mod player;
mod process;
mod protocol;
mod reply_times;
mod server;
mod source_files;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use connection::Connection;
pub use conversation::ProtocolLog;
pub(crate) use conversation::{below_a_fault, standard_error};
pub use entrant::Entrant;
pub use examiner::Examiner;
use gunnery_engine::{Fault, Rules};
use gunnery_strategies::{BuildError, Options, Placement, Registry, Strategy};
pub use offer::{Extension, Role};
use player::Player;
pub use process::{adopt_strays, leave_strays};
use reply_times::ReplyTimes;
pub use server::BotServer;
pub(crate) use source_files::Sources;

use crate::{Error, shell_words};

/// How every bot of a command is run.
#[derive(Clone, Debug)]
pub struct BotOptions {
    /// The time to start and finish the greeting.
    pub greeting_timeout: Duration,
    /// The time for each reply.
    pub move_timeout: Duration,
    /// Where to record every line.
    pub log: Option<Arc<ProtocolLog>>,
}

impl Default for BotOptions {
    fn default() -> Self {
        Self { greeting_timeout: Duration::from_secs(5), move_timeout: Duration::from_secs(10), log: None }
    }
}

/// A program that can be started as a player.
#[derive(Clone, Debug)]
pub struct Bot {
    name: String,
    /// The program and its arguments; never empty.
    words: Vec<String>,
    /// Where it is started, if not here.
    folder: Option<PathBuf>,
    options: BotOptions,
    /// Whether it is started only when it is needed, so that a failure to start loses a game and no more.
    pub(crate) starts_late: bool,
    pub(crate) reply_times: Arc<ReplyTimes>,
    /// Whether to send lines that this version does not have, as a later one may.
    sends_unknown_lines: bool,
}

impl Bot {
    /// Splits the command as a shell would. It starts nothing.
    pub fn new(name: &str, command: &str, options: BotOptions) -> Result<Self, Error> {
        Self::in_folder(name, command, options, None)
    }

    fn in_folder(
        name: &str,
        command: &str,
        options: BotOptions,
        folder: Option<&Path>,
    ) -> Result<Self, Error> {
        let command = command.trim();
        // Whoever writes a bare path with spaces in it means one word.
        let words = if folder.unwrap_or(Path::new("")).join(command).is_file() {
            Some(vec![command.to_owned()])
        } else {
            shell_words(command)
        };
        match words {
            None => Err(Error::input(format!("the command {command:?} has an open quote: close it"))),
            Some(words) if words.is_empty() => {
                Err(Error::input("a bot's command is empty: give one such as \"python3 my_bot.py\""))
            }
            Some(words) => Ok(Self {
                name: name.to_owned(),
                words,
                folder: folder.map(Path::to_owned),
                options,
                starts_late: false,
                reply_times: Arc::default(),
                sends_unknown_lines: false,
            }),
        }
    }

    /// The same bot, sent an unknown line ahead of each request.
    fn with_unknown_lines(self) -> Self {
        Self { sends_unknown_lines: true, ..self }
    }

    /// Adds it under its name, as a strategy and as a placement.
    ///
    /// Each gunner and each placer has a process of its own, so the one that hides a fleet never fires at it.
    pub fn register(&self, registry: Registry) -> Result<Registry, Error> {
        check_name(&self.name, &registry)?;
        Ok(self.register_with(registry, |bot| {
            Placement::from_fn(move |rules| Ok(bot.start(rules, Role::Place)?))
        }))
    }

    fn register_with(
        &self,
        registry: Registry,
        placement: impl Fn(Self) -> Placement + Send + Sync + 'static,
    ) -> Registry {
        const ABOUT: &str = "An external bot";
        let (shooter, placer) = (self.clone(), self.clone());
        let registry = registry.with_strategy(&self.name, ABOUT, move |options, _| {
            let bot = shooter.with_options(options)?;
            Ok(Strategy::from_fn(move |rules| Ok(bot.start(rules, Role::Shoot)?)).external())
        });
        registry.with_placement(&self.name, ABOUT, move |options, _| {
            Ok(placement(placer.with_options(options)?).external())
        })
    }

    pub(crate) fn with_options(&self, options: &mut Options) -> Result<Self, BuildError> {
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
    if !plain {
        Err(Error::input(format!(
            "{name:?} cannot name a bot: use up to 64 letters, digits, '-', '_' and '.', starting with a letter or digit"
        )))
    } else if is_taken(name, registry) {
        Err(Error::input(format!("the name {name:?} is taken: give the bot another")))
    } else {
        Ok(())
    }
}

fn is_taken(name: &str, registry: &Registry) -> bool {
    registry.strategies().chain(registry.placements()).any(|(other, _)| other.eq_ignore_ascii_case(name))
}
