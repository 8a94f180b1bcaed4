//! One command: its name and help, its flags, and what it does with them.

use clap::{ArgMatches, Args};
use gunnery_strategies::Registry;

use super::{
    args::experiment::OutputArgs,
    prepared::{AnyPlan, Prepared},
};
use crate::Error;

/// A command's work on its flags, which are `A`.
type Step<A, T> = fn(A, Registry) -> Result<T, Error>;
/// The same, on flags that are not yet typed.
type Reader<T> = Box<dyn Fn(&ArgMatches, Registry) -> Result<T, Error>>;

pub(super) struct Subcommand {
    pub(super) name: &'static str,
    about: &'static str,
    alias: Option<&'static str>,
    flags: fn(clap::Command) -> clap::Command,
    work: Work,
}

enum Work {
    Plan(Reader<Prepared>),
    Execute(Reader<()>),
}

impl Subcommand {
    /// A command that does all of its work itself.
    pub(super) fn new<A: Args + 'static>(
        name: &'static str,
        about: &'static str,
        execute: Step<A, ()>,
    ) -> Self {
        let execute = move |matches: &ArgMatches, registry| execute(typed(matches)?, registry);
        Self { name, about, alias: None, flags: A::augment_args, work: Work::Execute(Box::new(execute)) }
    }

    /// A command that plans games, for a session to play.
    pub(super) fn planned<A: Args + 'static, P: Into<AnyPlan> + 'static>(
        name: &'static str,
        about: &'static str,
        plan: Step<A, (P, OutputArgs)>,
    ) -> Self {
        let plan = move |matches: &ArgMatches, registry| {
            plan(typed(matches)?, registry).map(|(plan, output)| Prepared { plan: plan.into(), output })
        };
        Self { name, about, alias: None, flags: A::augment_args, work: Work::Plan(Box::new(plan)) }
    }

    pub(super) fn alias(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// Only the chosen command builds its flags, which halves the time to start. A doc comment on a struct of
    /// flags would then replace the command's own help, so those have plain comments.
    pub(super) fn parser(&self) -> clap::Command {
        clap::Command::new(self.name).about(self.about).aliases(self.alias).defer(self.flags)
    }

    /// What it would play, unless it is not a command that plans games.
    pub(super) fn plan(&self, matches: &ArgMatches, registry: Registry) -> Option<Result<Prepared, Error>> {
        match &self.work {
            Work::Plan(plan) => Some(plan(matches, registry)),
            Work::Execute(_) => None,
        }
    }

    pub(super) fn execute(&self, matches: &ArgMatches, registry: Registry) -> Result<(), Error> {
        match &self.work {
            Work::Plan(plan) => {
                let max_time = matches.get_one("max_time").copied();
                Prepared::in_time(max_time, || plan(matches, registry))?.map_or(Ok(()), Prepared::conduct)
            }
            Work::Execute(execute) => execute(matches, registry),
        }
    }
}

pub(super) fn typed<A: Args>(matches: &ArgMatches) -> Result<A, Error> {
    A::from_arg_matches(matches).map_err(Error::input)
}
