//! The command line: one file or folder for each command, beside the parts that they share.

mod advise;
mod analyse;
mod args;
mod bench;
mod check;
mod compare;
mod completions;
mod console;
mod count;
pub mod embed;
mod exploit;
mod heatmap;
mod list;
mod man;
mod merge;
mod odds;
mod play;
mod prepared;
mod program;
mod replay;
mod report;
mod run;
mod session;
mod solve;
mod study;
mod subcommand;
mod sweep;
mod tournament;
mod tune;
mod verify;

use std::process::ExitCode;

use clap::ArgMatches;
use gunnery_strategies::Registry;
pub(crate) use program::Caller;
use subcommand::Subcommand;

use crate::{Error, input, interrupt, output};

/// In the order of the help.
fn subcommands() -> Vec<Subcommand> {
    vec![
        Subcommand::planned("run", "Shots to sink a fleet, each strategy on the same fleets", run::plan),
        Subcommand::new("replay", "One game of a run or a duel, shot by shot", replay::execute),
        Subcommand::planned(
            "compare",
            "Paired differences between strategies, with a verdict",
            compare::plan,
        ),
        Subcommand::planned("analyse", "Where a strategy loses its shots against another", analyse::plan)
            .alias("analyze"),
        Subcommand::planned(
            "sweep",
            "A run for each combination of some options, rules or placements",
            sweep::plan,
        ),
        Subcommand::planned("tune", "A strategy's best options, tested on fresh fleets", tune::plan),
        Subcommand::planned("exploit", "The fleets that a strategy is slowest to sink", exploit::plan),
        Subcommand::planned("tournament", "Round-robin duels, with ratings", tournament::plan),
        Subcommand::new("count", "The exact number of legal fleets", count::execute),
        Subcommand::new("heatmap", "The exact number of fleets that cover each cell", heatmap::execute),
        Subcommand::new("solve", "The best possible play on a small board", solve::execute),
        Subcommand::new("check", "Test an external bot against the protocol", check::execute),
        Subcommand::new("merge", "Join the shards of a run or a sweep", merge::execute),
        Subcommand::new("verify", "Play a result folder again and compare its files", verify::execute),
        Subcommand::new("report", "An HTML page and SVG plots from result folders", report::execute),
        Subcommand::new("bench", "The speed of strategies on this machine", bench::execute),
        Subcommand::new("play", "A game in the terminal against a strategy", play::execute),
        Subcommand::new("advise", "Help in a real game", advise::execute),
        Subcommand::new("list", "The strategies, placements and rules available", list::execute),
        Subcommand::new("completions", "Print a completion script for a shell", completions::execute),
        Subcommand::new("man", "Print the manual page", man::execute),
    ]
}

fn parser() -> clap::Command {
    clap::Command::new("gunnery")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Battleship strategy research and benchmarking")
        .subcommands(subcommands().iter().map(Subcommand::parser))
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The command that the parser found, with its own flags.
fn chosen(matches: &ArgMatches) -> (Subcommand, &ArgMatches) {
    let (name, flags) = matches.subcommand().expect("the parser requires a command");
    (subcommands().into_iter().find(|command| command.name == name).expect("the parser has no others"), flags)
}

/// Runs the whole command line with the strategies and placements of a registry.
pub fn main(registry: Registry) -> ExitCode {
    match execute(&parser().get_matches(), registry) {
        Ok(()) | Err(Error::ClosedPipe) => ExitCode::SUCCESS,
        Err(Error::Interrupted) => ExitCode::from(130),
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(if matches!(error, Error::BadInput(_)) { 2 } else { 1 })
        }
    }
}

fn execute(matches: &ArgMatches, registry: Registry) -> Result<(), Error> {
    let (command, flags) = chosen(matches);
    let registry = input::with_file_placement(registry, Default::default());
    interrupt::quiet_players_panics();
    interrupt::token().scope(|| command.execute(flags, registry)).map_err(|error| match error {
        Error::Failed(message) => Error::Failed(Caller::current().respell(&message)),
        other => other,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_with_arguments_has_examples_that_parse() {
        let (listed, mut built) = (parser(), parser().disable_help_subcommand(true));
        built.build();
        for (listed, command) in listed.get_subcommands().zip(built.get_subcommands()) {
            assert_eq!(listed.get_about(), command.get_about(), "a struct's doc comment replaces the help");
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples = help.lines().flat_map(|line| line.split("&&")).map(str::trim);
            let examples: Vec<_> = examples.filter(|line| line.starts_with("gunnery ")).collect();
            let is_plain = command.get_arguments().all(|argument| argument.get_id() == "help");
            assert!(is_plain || !examples.is_empty(), "{} has no examples", command.get_name());
            for example in examples {
                let words = shlex::split(example).unwrap().into_iter();
                let parsed =
                    parser().try_get_matches_from(words.take_while(|word| word != "|" && word != ">"));
                assert!(parsed.is_ok(), "{example}");
            }
        }
    }
}
