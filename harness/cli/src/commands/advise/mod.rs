//! `advise`: proposes shots in a real game, from the answers that the person types.

mod entry;
mod session;

use gunnery_engine::Turns;
use gunnery_experiments::Error;
use gunnery_strategies::Registry;
use session::Session;

use super::{
    args::rules::RulesArgs,
    console::{Console, object},
};
use crate::output::{Chart, counted, print_line};

const HELP: &str = "Type the answer: miss, hit or sunk (or m, h, s), with the ship's name if you are told it.
If you fired elsewhere, put the cell first: C4 hit. You can also type undo, history or quit,
or paste what history printed.";
const SALVO_HELP: &str =
    "Answer each shot in turn, then any sinkings. When you lose a ship, type shots 4, shots 3 and so on.";

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gunnery advise\n  gunnery advise admiral2 --rules russian")]
pub(super) struct Args {
    /// The strategy that proposes the shots
    #[arg(default_value = "density")]
    strategy: String,
    /// Changes how the strategy breaks ties
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = gunnery_experiments::parse_seed)]
    seed: u64,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let rules = &args.rules.resolve()?;
    let strategy = registry.strategy(&args.strategy, rules).map_err(Error::input)?;
    let mut session = Session::new(rules, &strategy, args.seed)?;
    let console = Console::open();
    let help = if rules.turns() == Turns::Salvo { format!("{HELP}\n{SALVO_HELP}") } else { HELP.to_owned() };
    print_line(format_args!("Advice from {}, under {} rules.\n{help}", strategy.name(), rules.name()))?;
    let mut changed = true;
    while !session.is_won() {
        if changed {
            print_line(format_args!("\n{}", session.advice()?))?;
        }
        let Some(line) = console.ask("Answer")? else { return Ok(()) };
        let lower = line.to_lowercase();
        let outcome = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["help" | "?"] => print_line(&help).map(|()| Ok(false))?,
            ["history"] => print_line(session.spell_history()).map(|()| Ok(false))?,
            ["undo" | "u"] => session.undo().map(|()| true),
            ["shots", size] => session.resize(size).map(|()| true),
            _ => session.enter(&line).map(|()| true),
        };
        changed = outcome.or_else(|cause| object(cause).map(|()| false))?;
    }
    let shots = session.history().shots();
    let chart = Chart::new(rules.board()).shots(shots).draw();
    print_line(format_args!("\n{chart}The fleet is sunk, in {}.", counted(shots.len(), "shot")))
}
