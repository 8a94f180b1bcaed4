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
mod embedded;
mod equilibrium;
mod exploit;
mod heatmap;
mod hide;
mod list;
mod man;
mod merge;
mod odds;
mod play;
mod program;
mod replay;
mod report;
mod review;
mod run;
mod session;
mod solve;
mod sweep;
mod tournament;
mod train;
mod tune;
mod verify;

use std::{io::ErrorKind, process::ExitCode};

use clap::{CommandFactory, Parser};
pub use embedded::embedded;
pub use equilibrium::equilibrium_text;
use gunnery_experiments::{Error, with_files};
use gunnery_strategies::Registry;
pub use program::Caller;
pub use review::review_text;

use crate::{interrupt, output};

#[derive(clap::Parser)]
#[command(name = "gunnery", version = gunnery_experiments::VERSION, about = "Battleship strategy research and benchmarking")]
enum Command {
    /// Shots to sink a fleet, each strategy on the same fleets
    Run(run::Args),
    /// Paired differences between strategies, with a verdict
    Compare(compare::Args),
    /// Round-robin duels, with ratings
    Tournament(tournament::Args),
    /// Where a strategy loses its shots against another
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// A run for each combination of some options, rules or placements
    Sweep(sweep::Args),
    /// A strategy's best options, tested on fresh fleets
    Tune(tune::Args),
    /// The fleets that a strategy is slowest to sink
    Exploit(exploit::Args),
    /// Weights that fit admiral2 to your rules or opponent, tested on fresh fleets
    Train(train::Args),
    /// One game of a run or a duel, shot by shot
    Replay(replay::Args),
    /// The shots that each move of a played game lost, and its luck
    Review(review::Args),
    /// The exact number of legal fleets
    Count(count::Args),
    /// The exact number of fleets that cover each cell
    Heatmap(heatmap::Args),
    /// The best possible play against uniform fleets, on a small board
    Solve(solve::Args),
    /// The mean shots when the hider and the shooter both play their best
    Equilibrium(equilibrium::Args),
    /// A good fleet for a real game
    Hide(hide::Args),
    /// Test an external bot against the protocol
    Check(check::Args),
    /// Join the shards of a run or a sweep
    Merge(merge::Args),
    /// Play a result folder again and compare its files
    Verify(verify::Args),
    /// An HTML page and SVG plots from result folders
    Report(report::Args),
    /// The speed of strategies on this machine
    Bench(bench::Args),
    /// A game in the terminal against a strategy
    Play(play::Args),
    /// Help in a real game
    Advise(advise::Args),
    /// The strategies, placements and rules available
    List(list::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

/// How a command ended.
pub struct Exit {
    /// The status for the process.
    pub status: u8,
    /// The error to print, if there is one.
    pub error: Option<String>,
}

fn parser() -> clap::Command {
    Command::command()
}

/// Runs the whole command line with the strategies and placements of a registry.
pub fn main(registry: Registry) -> ExitCode {
    let Exit { status, error } = execute(Command::parse(), registry);
    error.into_iter().for_each(|error| output::note(format_args!("error: {error}")));
    status.into()
}

fn execute(command: Command, registry: Registry) -> Exit {
    let registry = with_files(registry);
    interrupt::quiet_players_panics();
    let quiet = |status| Exit { status, error: None };
    match interrupt::token().scope(|| dispatch(command, registry)) {
        Ok(()) => quiet(0),
        Err(Error::CannotWrite { source, .. }) if source.kind() == ErrorKind::BrokenPipe => quiet(0),
        Err(Error::Interrupted) => quiet(130),
        Err(error) => Exit {
            status: if error.is_refusal() { 2 } else { 1 },
            error: Some(error.message().worded(&Caller::current())),
        },
    }
}

fn dispatch(command: Command, registry: Registry) -> Result<(), Error> {
    match command {
        Command::Run(args) => session::play_and_show(args.call()?, &registry),
        Command::Compare(args) => session::play_and_show(args.call()?, &registry),
        Command::Tournament(args) => session::play_and_show(args.call()?, &registry),
        Command::Analyse(args) => session::play_and_show(args.call()?, &registry),
        Command::Sweep(args) => session::play_and_show(args.call()?, &registry),
        Command::Tune(args) => session::play_and_show(args.call()?, &registry),
        Command::Train(args) => session::play_and_show(args.call()?, &registry),
        Command::Exploit(args) => session::play_and_show(args.call()?, &registry),
        Command::Replay(args) => replay::execute(args, registry),
        Command::Review(args) => review::execute(args),
        Command::Count(args) => count::execute(args),
        Command::Heatmap(args) => heatmap::execute(args),
        Command::Solve(args) => solve::execute(args),
        Command::Equilibrium(args) => equilibrium::execute(args),
        Command::Hide(args) => hide::execute(args, registry),
        Command::Check(args) => check::execute(args, registry),
        Command::Merge(args) => merge::execute(args),
        Command::Verify(args) => verify::execute(args, registry),
        Command::Report(args) => report::execute(args, registry),
        Command::Bench(args) => bench::execute(args, registry),
        Command::Play(args) => play::execute(args, registry),
        Command::Advise(args) => advise::execute(args, registry),
        Command::List(args) => list::execute(args, registry),
        Command::Completions(args) => completions::execute(args),
        Command::Man(args) => man::execute(args),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_with_arguments_has_examples_that_parse() {
        for command in parser().get_subcommands() {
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
