use std::{collections::BTreeMap, path::PathBuf, sync::Arc, time::Duration};

use gunnery_strategies::Registry;

use crate::{
    Error,
    bot::{self, Bot, ProtocolLog, Terms},
    interrupt,
    output::note,
};

const MOVE_TIMEOUT: Duration = Duration::from_secs(10);
const GREETING_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(clap::Args, Default)]
pub(crate) struct BotArgs {
    /// Make an external program usable as the strategy or placement NAME. It runs with your rights
    #[arg(long = "bot", value_name = "NAME=COMMAND", value_parser = parse_bot, help_heading = "Bots")]
    bots: Vec<(String, String)>,
    #[command(flatten)]
    terms: TermsArgs,
}

#[derive(clap::Args, Default)]
pub(crate) struct TermsArgs {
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
    /// Each bot's command as it was typed, by name.
    pub(crate) fn commands(&self) -> BTreeMap<String, String> {
        self.bots.iter().cloned().collect()
    }

    /// Adds each bot to the registry, as a strategy and as a placement. It starts none.
    pub(crate) fn register(&self, registry: Registry) -> Result<Registry, Error> {
        self.register_with(registry, &BTreeMap::new())
    }

    /// Also adds the bots of a file, which the user must have allowed. A flag overrides one of the same name.
    pub(crate) fn register_with(
        &self,
        mut registry: Registry,
        stored: &BTreeMap<String, String>,
    ) -> Result<Registry, Error> {
        let overridden = |name: &str| self.bots.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
        let given = self.bots.iter().map(|(name, command)| (name, command));
        let bots: Vec<_> = given.chain(stored.iter().filter(|(name, _)| !overridden(name))).collect();
        if bots.is_empty() {
            return Ok(registry);
        }
        let terms = self.terms.prepare()?;
        for (name, command) in bots {
            check_name(name, &registry)?;
            registry = Bot::new(name, command, terms.clone())?.register(registry);
        }
        Ok(registry)
    }
}

impl TermsArgs {
    /// Opens the log, and readies the program to end its bots however it is stopped.
    pub(crate) fn prepare(&self) -> Result<Terms, Error> {
        let open = |path: &PathBuf| {
            let unwritable =
                |error| Error::input(format!("cannot write {path:?} for --log-protocol: {error}"));
            ProtocolLog::create(path, |warning| note(warning)).map(Arc::new).map_err(unwritable)
        };
        let log = self.log_protocol.as_ref().map(open).transpose()?;
        interrupt::catch();
        bot::adopt_strays();
        Ok(Terms {
            greeting_timeout: self.greeting_timeout.unwrap_or(GREETING_TIMEOUT),
            move_timeout: self.move_timeout.unwrap_or(MOVE_TIMEOUT),
            log,
        })
    }
}

fn parse_bot(text: &str) -> Result<(String, String), &'static str> {
    let (name, command) =
        text.split_once('=').ok_or("write NAME=COMMAND, as in --bot \"mine=python3 my_bot.py\"")?;
    Ok((name.trim().to_owned(), command.trim().to_owned()))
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

pub(crate) fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let (number, per_second) = match text.strip_suffix("ms") {
        Some(number) => (number, 1000.0),
        None => (text.strip_suffix('s').unwrap_or(&text), 1.0),
    };
    let seconds = number.trim().parse::<f64>().ok().map(|number| number / per_second);
    let time = seconds.filter(|seconds| (0.001..=1e6).contains(seconds)).map(Duration::from_secs_f64);
    time.ok_or("give from 0.001 to 1000000 seconds, as in 2, 0.5 or 250ms")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_seconds_unless_they_say_otherwise() {
        for text in ["0.25", "0.25s", "250ms", " 250 MS "] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(250)), "{text}");
        }
        for text in ["0", "-1", "nan", "inf", "1e30", "soon", ""] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
