use std::{
    mem,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

pub(crate) use gunnery_experiments::input::parse_time;
use gunnery_experiments::shell_line;
use gunnery_strategies::Registry;

use crate::{
    Error, Experiment, Study,
    bot::{self, Bot, BotOptions, ProtocolLog},
    interrupt,
    output::note,
};

#[derive(clap::Args, Default)]
pub(crate) struct BotArgs {
    /// Make an external program usable as the strategy or placement NAME. It runs with your rights
    #[arg(long = "bot", value_name = "NAME=COMMAND", value_parser = parse_bot, help_heading = "Bots")]
    bots: Vec<(String, String)>,
    #[command(flatten)]
    options: BotOptionArgs,
}

#[derive(clap::Args, Default)]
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
        let add = |registry, (name, command): &(String, String)| {
            Bot::new(name, command, options.clone())?.register(registry)
        };
        self.bots.iter().try_fold(registry, add)
    }

    /// Adds the bots to an experiment whose own come from a file, and which a flag of the same name overrides.
    /// If the file is `distrusted`, a bot that only it names is refused.
    pub(crate) fn apply(
        &self,
        experiment: Experiment,
        distrusted: Option<&Path>,
    ) -> Result<Experiment, Error> {
        self.apply_options(self.apply_commands(experiment, distrusted)?)
    }

    /// The same with a folder of entrants, which take the place of the file's. To name it is to trust it.
    pub(crate) fn apply_with_entrants(
        &self,
        mut experiment: Experiment,
        distrusted: Option<&Path>,
        (folder, registry): (&Path, &Registry),
    ) -> Result<Experiment, Error> {
        let earlier = mem::take(&mut experiment.entrants);
        experiment.bots.retain(|name, _| !earlier.contains_key(name));
        let mut experiment = self.apply_commands(experiment, distrusted)?;
        experiment.add_entrants(folder, registry)?.into_iter().for_each(note);
        self.apply_options(experiment)
    }

    fn apply_commands(
        &self,
        mut experiment: Experiment,
        distrusted: Option<&Path>,
    ) -> Result<Experiment, Error> {
        let is_given = |name: &str| self.bots.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
        let mut bots = experiment.bots.clone();
        bots.retain(|name, _| !is_given(name) && experiment.names(name));
        if let Some(file) = distrusted.filter(|_| !bots.is_empty()) {
            let flags =
                bots.iter().flat_map(|(name, command)| ["--bot".to_owned(), format!("{name}={command}")]);
            return Err(Error::input(format!(
                "{file:?} would start programs with your rights: {}\nif you trust them, pass --allow-bots",
                shell_line(flags)
            )));
        }
        for (name, command) in &self.bots {
            if bots.insert(name.clone(), command.clone()).is_some() {
                return Err(Error::input(format!("the name {name:?} is taken: give the bot another")));
            }
        }
        experiment.bots = bots;
        Ok(experiment)
    }

    fn apply_options(&self, mut experiment: Experiment) -> Result<Experiment, Error> {
        if !experiment.bots.is_empty() {
            experiment.bot_options = self.options.resolve()?;
        }
        Ok(experiment)
    }

    /// The same for a study, whose varied placements may be bots too.
    pub(crate) fn apply_to_study(&self, mut study: Study, distrusted: Option<&Path>) -> Result<Study, Error> {
        let Experiment { bots, bot_options, .. } = self.apply(study.with_every_name(), distrusted)?;
        (study.experiment.bots, study.experiment.bot_options) = (bots, bot_options);
        Ok(study)
    }
}

impl BotOptionArgs {
    /// The options, with the program readied to end its bots however it is stopped.
    pub(crate) fn prepare(&self) -> Result<BotOptions, Error> {
        interrupt::catch();
        bot::adopt_strays();
        self.resolve()
    }

    /// The options, with the log opened.
    fn resolve(&self) -> Result<BotOptions, Error> {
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

fn parse_bot(text: &str) -> Result<(String, String), &'static str> {
    let (name, command) =
        text.split_once('=').ok_or("write NAME=COMMAND, as in --bot \"mine=python3 my_bot.py\"")?;
    Ok((name.trim().to_owned(), command.trim().to_owned()))
}
