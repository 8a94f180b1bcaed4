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
mod program;
mod replay;
mod report;
mod run;
mod session;
mod solve;
mod study;
mod sweep;
mod tournament;
mod tune;
mod verify;

use std::process::ExitCode;

use clap::Parser;
use gunnery_strategies::Registry;

use crate::{
    Error, input, interrupt,
    output::{self, SettingUp},
};

/// Battleship strategy research and benchmarking
#[derive(Parser)]
#[command(name = "gunnery", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command builds its flags, which halves the time to start. A doc comment on a struct of
// flags would then replace the command's own help, so those have plain comments.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Shots to sink a fleet, each strategy on the same fleets
    Run(run::Args),
    /// One game of a run or a duel, shot by shot
    Replay(replay::Args),
    /// Paired differences between strategies, with a verdict
    Compare(compare::Args),
    /// Where a strategy loses its shots against another
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// A run for each combination of some options, rules or placements
    Sweep(sweep::Args),
    /// A strategy's best options, tested on fresh fleets
    Tune(tune::Args),
    /// The fleets that a strategy is slowest to sink
    Exploit(exploit::Args),
    /// Round-robin duels, with ratings
    Tournament(tournament::Args),
    /// The exact number of legal fleets
    Count(count::Args),
    /// The exact number of fleets that cover each cell
    Heatmap(heatmap::Args),
    /// The best possible play on a small board
    Solve(solve::Args),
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

/// Runs the whole command line with the strategies and placements of a registry.
pub fn main(registry: Registry) -> ExitCode {
    let registry = input::with_file_placement(registry, Default::default());
    interrupt::quiet_players_panics();
    let result = interrupt::token().scope(|| execute(Cli::parse().command, registry));
    match result {
        Ok(()) | Err(Error::ClosedPipe) => ExitCode::SUCCESS,
        Err(Error::Interrupted) => ExitCode::from(130),
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(if matches!(error, Error::BadInput(_)) { 2 } else { 1 })
        }
    }
}

fn execute(command: Command, registry: Registry) -> Result<(), Error> {
    match command {
        Command::Run(args) => session::conduct(SettingUp::during(|| run::plan(args, registry))?),
        Command::Replay(args) => replay::execute(args, registry),
        Command::Compare(args) => session::conduct(SettingUp::during(|| compare::plan(args, registry))?),
        Command::Analyse(args) => session::conduct(SettingUp::during(|| analyse::plan(args, registry))?),
        Command::Tournament(args) => {
            session::conduct(SettingUp::during(|| tournament::plan(args, registry))?)
        }
        Command::Sweep(args) => study::conduct(SettingUp::during(|| sweep::plan(args, registry))?),
        Command::Tune(args) => study::conduct(SettingUp::during(|| tune::plan(args, registry))?),
        Command::Exploit(args) => study::conduct(SettingUp::during(|| exploit::plan(args, registry))?),
        Command::Count(args) => count::execute(args, registry),
        Command::Heatmap(args) => heatmap::execute(args, registry),
        Command::Solve(args) => solve::execute(args, registry),
        Command::Check(args) => check::execute(args, registry),
        Command::Merge(args) => merge::execute(args, registry),
        Command::Verify(args) => verify::execute(args, registry),
        Command::Report(args) => report::execute(args, registry),
        Command::Bench(args) => bench::execute(args, registry),
        Command::Play(args) => play::execute(args, registry),
        Command::Advise(args) => advise::execute(args, registry),
        Command::List(args) => list::execute(args, registry),
        Command::Completions(args) => completions::execute(args, registry),
        Command::Man(args) => man::execute(args, registry),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_with_arguments_has_examples_that_parse() {
        let (listed, mut built) = (Cli::command(), Cli::command().disable_help_subcommand(true));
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
                let parsed = Cli::try_parse_from(words.take_while(|word| word != "|" && word != ">"));
                assert!(parsed.is_ok(), "{example}");
            }
        }
    }
}
