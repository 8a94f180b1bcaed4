//! The command line as a library, for the Python package: the same flags and messages, with no terminal or signals.

use std::ffi::OsString;

use clap::{Args, CommandFactory, FromArgMatches, Parser};
use gunnery_engine::Rules;
use gunnery_strategies::Registry;

use super::{
    Cli, Command, analyse,
    args::{experiment::OutputArgs, rules::RulesArgs},
    compare, exploit,
    program::set_call,
    run, sweep, tournament, tune,
};
use crate::{Error, Plan, Session, StudyPlan, input, interrupt};

/// A flag's name without its dashes, and its value. A switch has the value `true` or `false`.
pub type Flag = (String, String);

/// A command whose settings have been checked.
pub struct Prepared {
    /// What it plays.
    pub plan: AnyPlan,
    output: OutputArgs,
}

/// What a [`Session`] can play.
pub enum AnyPlan {
    /// For [`Session::play`].
    Experiment(Box<Plan>),
    /// For [`Session::study`].
    Study(Box<StudyPlan>),
}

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
        let mut parser = Cli::command();
        parser.build();
        let flags = spell(parser.find_subcommand(command).ok_or_else(unknown)?, flags);
        let words = ["gunnery".into(), command.into()].into_iter().chain(flags).chain(["--".into()]);
        let Cli { command } = parse(parser, words.chain(operands.iter().cloned()))?;
        let registry = input::with_file_placement(registry, Default::default());
        let experiment = |(plan, output)| Self { plan: AnyPlan::Experiment(Box::new(plan)), output };
        let study = |(plan, output)| Self { plan: AnyPlan::Study(Box::new(plan)), output };
        match command {
            Command::Run(args) => run::plan(args, registry).map(experiment),
            Command::Compare(args) => compare::plan(args, registry).map(experiment),
            Command::Analyse(args) => analyse::plan(args, registry).map(experiment),
            Command::Tournament(args) => tournament::plan(args, registry).map(experiment),
            Command::Sweep(args) => sweep::plan(args, registry).map(study),
            Command::Tune(args) => tune::plan(args, registry).map(study),
            Command::Exploit(args) => exploit::plan(args, registry).map(study),
            _ => Err(unknown()),
        }
    }

    /// Whether it asks only for its settings.
    pub fn is_dry_run(&self) -> bool {
        self.output.dry_run
    }

    /// Has a session save and stop as the flags say.
    pub fn apply<'a>(&self, session: Session<'a>) -> Session<'a> {
        self.output.apply(session)
    }
}

/// The rules that some rules flags make of others.
///
/// # Errors
/// [`Error::BadInput`], with the command line's message.
pub fn rules(base: Rules, flags: &[Flag]) -> Result<Rules, Error> {
    let parser = RulesArgs::augment_args(clap::Command::new("gunnery").no_binary_name(true));
    let words = spell(&parser, flags);
    parse::<RulesArgs>(parser, words)?.resolve_over(base)
}

/// Runs the whole command line on these arguments, as the shell command `script`. Like [`main`](crate::main), it takes
/// over the process's signals and panic hook.
///
/// # Errors
/// Whatever the command fails with. A mistyped command ends the process, as `--help` does.
pub fn execute(script: &str, arguments: Vec<OsString>, registry: Registry) -> Result<(), Error> {
    set_call(script, &arguments);
    let Cli { command } = Cli::parse_from(["gunnery".into()].into_iter().chain(arguments));
    let registry = input::with_file_placement(registry, Default::default());
    interrupt::quiet_players_panics();
    interrupt::token().scope(|| super::execute(command, registry))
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

fn parse<T: FromArgMatches>(
    parser: clap::Command,
    words: impl IntoIterator<Item = String>,
) -> Result<T, Error> {
    let parsed = parser.try_get_matches_from(words).and_then(|matches| T::from_arg_matches(&matches));
    parsed.map_err(|error| {
        // Advice on typing a command would mislead the caller of a function.
        let is_for_typists =
            |line: &&str| ["Usage:", "For more information"].iter().any(|start| line.starts_with(start));
        let text = error.to_string();
        let lines = text.lines().take_while(|line| !is_for_typists(line));
        let lines: Vec<_> = lines.filter(|line| !line.is_empty() && !line.contains("tip: to pass")).collect();
        Error::input(lines.join("\n").trim_start_matches("error: "))
    })
}
