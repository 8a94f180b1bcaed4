//! The command line as a library, for the Python package: the same flags and messages, with no terminal or signals.

use std::ffi::OsString;

use clap::{ArgMatches, Args, FromArgMatches};
use gunnery_engine::Rules;
use gunnery_strategies::Registry;

use super::{args::rules::RulesArgs, program::set_call};
pub use super::{
    prepared::{AnyPlan, Prepared},
    program::Caller,
};
use crate::{Cancel, Error, bot, input, interrupt};

/// A flag's name without its dashes, and its value. A switch has the value `true` or `false`.
pub type Flag = (String, String);

impl Prepared {
    /// Reads a command that plays games. No operand or value is ever taken for a flag.
    ///
    /// # Errors
    /// [`Error::BadInput`], with the command line's message.
    pub fn new(
        command: &str,
        operands: &[String],
        flags: &[Flag],
        registry: Registry,
    ) -> Result<Self, Error> {
        let unknown = || Error::input(format!("{command:?} is not a command that plays games"));
        let mut parser = super::parser();
        parser.build();
        let flags = spell(parser.find_subcommand(command).ok_or_else(unknown)?, flags);
        let words = ["gunnery".into(), command.into()].into_iter().chain(flags).chain(["--".into()]);
        let matches = parse(parser, words.chain(operands.iter().cloned()))?;
        let games = super::Games::from_arg_matches(&matches).map_err(|_| unknown())?;
        games.prepare(input::with_file_placement(registry, Default::default()))
    }
}

/// The rules that some rules flags make of others.
///
/// # Errors
/// [`Error::BadInput`], with the command line's message.
pub fn rules(base: Rules, flags: &[Flag]) -> Result<Rules, Error> {
    let parser = RulesArgs::augment_args(clap::Command::new("gunnery").no_binary_name(true));
    let words = spell(&parser, flags);
    RulesArgs::from_arg_matches(&parse(parser, words)?).map_err(Error::input)?.resolve_over(base)
}

/// Runs the whole command line on these arguments, for this caller, until it ends or `cancel` is
/// requested. It catches no signal and never ends the process. Returns the exit status, which is not 0 only after
/// a mistyped command.
///
/// # Errors
/// Whatever the command fails with.
pub fn execute(
    caller: Caller,
    arguments: Vec<OsString>,
    registry: Registry,
    cancel: Cancel,
) -> Result<i32, Error> {
    set_call(caller, &arguments);
    interrupt::leave_signals_to_host(cancel);
    match super::parser().try_get_matches_from(["gunnery".into()].into_iter().chain(arguments)) {
        Ok(matches) => {
            let ended = super::execute(&matches, registry);
            // The host's own children are none of a later bot's business.
            bot::leave_strays();
            ended.map(|()| 0)
        }
        Err(help_or_mistake) => {
            // Help that nobody reads is no failure.
            let _ = help_or_mistake.print();
            Ok(help_or_mistake.exit_code())
        }
    }
}

fn spell(command: &clap::Command, flags: &[Flag]) -> Vec<String> {
    let is_switch = |name: &str| {
        command.get_arguments().any(|it| it.get_long() == Some(name) && !it.get_action().takes_values())
    };
    let word = |(name, value): &Flag| match (is_switch(name), value.as_str()) {
        (true, "true") => Some(format!("--{name}")),
        (true, "false") => None,
        _ => Some(format!("--{name}={value}")),
    };
    flags.iter().filter_map(word).collect()
}

fn parse(parser: clap::Command, words: impl IntoIterator<Item = String>) -> Result<ArgMatches, Error> {
    parser.try_get_matches_from(words).map_err(|error| {
        // Advice on typing a command would mislead the caller of a function.
        let is_for_typists =
            |line: &&str| ["Usage:", "For more information"].iter().any(|start| line.starts_with(start));
        let text = error.to_string();
        let lines = text.lines().take_while(|line| !is_for_typists(line));
        let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.contains("tip: to pass")).collect();
        Error::input(lines.join("\n").trim_start_matches("error: "))
    })
}
