use std::{path::PathBuf, sync::Arc, time::Duration};

use gunnery_experiments::{Bot, BotOptions, Bots, Error, ProtocolLog, adopt_strays, parse_time};
use gunnery_strategies::Registry;

use crate::{interrupt, output::note};

#[derive(clap::Args)]
pub(crate) struct BotArgs {
    /// Make an external program usable as the strategy or placement NAME. It runs with your rights
    #[arg(long = "bot", value_name = "NAME=COMMAND", help_heading = "Bots")]
    bots: Vec<String>,
    #[command(flatten)]
    pub(crate) options: BotOptionArgs,
}

#[derive(clap::Args)]
pub(crate) struct BotOptionArgs {
    /// The time that a bot has for each reply, such as 2, 0.5 or 250ms [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time, help_heading = "Bots")]
    move_timeout: Option<Duration>,
    /// The time that a bot has to start and finish the greeting [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time, help_heading = "Bots")]
    greeting_timeout: Option<Duration>,
    /// Record every line exchanged with bots, and the end of their standard error
    #[arg(long, value_name = "FILE", help_heading = "Bots")]
    log_protocol: Option<PathBuf>,
}

impl BotArgs {
    /// Adds each bot to the registry, as a strategy and as a placement. It starts none.
    pub(crate) fn register(&self, registry: Registry) -> Result<Registry, Error> {
        if self.bots.is_empty() {
            return Ok(registry);
        }
        let options = self.options.prepare()?;
        let add = |registry, (name, command): (&String, &String)| {
            Bot::new(name, command, options.clone())?.register(registry)
        };
        self.commands()?.0.iter().try_fold(registry, add)
    }

    pub(crate) fn commands(&self) -> Result<Bots, Error> {
        Bots::parse(&self.bots)
    }
}

impl BotOptionArgs {
    /// The options, with the program readied to end its bots however it is stopped.
    pub(crate) fn prepare(&self) -> Result<BotOptions, Error> {
        interrupt::catch();
        adopt_strays();
        self.resolve()
    }

    /// The options, with the log opened.
    pub(crate) fn resolve(&self) -> Result<BotOptions, Error> {
        let open = |path: &PathBuf| {
            let unwritable =
                |error| Error::input(format!("cannot write {path:?} for --log-protocol: {error}"));
            ProtocolLog::create(path, |warning| note(warning)).map(Arc::new).map_err(unwritable)
        };
        let log = self.log_protocol.as_ref().map(open).transpose()?;
        let usual = BotOptions::default();
        Ok(BotOptions {
            greeting_timeout: self.greeting_timeout.unwrap_or(usual.greeting_timeout),
            move_timeout: self.move_timeout.unwrap_or(usual.move_timeout),
            log,
        })
    }
}
