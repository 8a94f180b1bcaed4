//! `advise`: proposes shots in a real game, from the answers that the person types.

mod entry;
mod session;

use gunnery_engine::{Rules, Turns, Wrecks};
use gunnery_experiments::Error;
use gunnery_strategies::{OptionSpec, Options, Registry};
use session::Session;

use super::{
    args::{prior::PriorArgs, rules::RulesArgs},
    console::{Console, object},
};
use crate::output::{Chart, counted, note, print_line};

const HELP: &str = "Type the answer: miss, hit or sunk (or m, h, s), with the ship's name if you are told it.
If you fired elsewhere, put the cell first: C4 hit. You can also type undo, history or quit,
or paste what history printed.";
const SALVO_HELP: &str = "\nAnswer each shot in turn, then any sinkings.";
const SHRINKING_HELP: &str = " When you lose a ship, type shots 4, shots 3 and so on.";
const WRECKS_HELP: &str =
    "\nAfter a sinking, give the wreck's cells after @: sunk @C4-C5, or sunk @A1/B1/B2.";
const SILENT_END_HELP: &str =
    "\nNo answer says that a head was hit: type won when you are told that the fleet is sunk.";

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gunnery advise\n  gunnery advise --prior people\n  gunnery advise robust --rules russian"
)]
pub(super) struct Args {
    /// The strategy that proposes the shots
    #[arg(default_value = "admiral2")]
    strategy: String,
    /// Changes how the strategy breaks ties
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = gunnery_experiments::parse_seed)]
    seed: u64,
    #[command(flatten)]
    prior: PriorArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let rules = &args.rules.resolve()?;
    let prior = args.prior.read(rules)?;
    let strategy = registry.strategy(&with_prior(&args, &registry)?, rules).map_err(Error::input)?;
    let mut session = Session::new(rules, prior, &strategy, args.seed)?;
    let console = Console::open();
    let help = help(rules);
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
            ["won"] if can_end_silently(rules) => break,
            ["undo" | "u"] => session.undo().map(|()| true),
            ["shots", size] => session.resize(size).map(|()| true),
            _ => session.enter(&line).map(|()| true),
        };
        changed = outcome.or_else(|cause| object(cause).map(|()| false))?;
    }
    let (chart, shots) = (Chart::new(rules).history(session.history()).draw(), session.history().shots());
    print_line(format_args!("\n{chart}The fleet is sunk, in {}.", counted(shots.len(), "shot")))
}

/// The strategy's text, with the flag's prior if it takes one.
fn with_prior(args: &Args, registry: &Registry) -> Result<String, Error> {
    let Some(prior) = &args.prior.prior else { return Ok(args.strategy.clone()) };
    let options = Options::parse(&args.strategy).map_err(Error::input)?;
    if !registry.strategy_options(options.name()).map_err(Error::input)?.contains(&OptionSpec::prior()) {
        note(format_args!("note: {} takes no prior, so only the odds use it", options.name()));
        return Ok(args.strategy.clone());
    }
    Ok(format!("{options}{}prior={prior}", if options.given().next().is_some() { ',' } else { ':' }))
}

fn help(rules: &Rules) -> String {
    let is_salvo = rules.turns() == Turns::Salvo;
    let parts = [
        (HELP, true),
        (SALVO_HELP, is_salvo),
        (SHRINKING_HELP, is_salvo && rules.salvo_size().is_none()),
        (WRECKS_HELP, rules.wrecks() == Wrecks::Shown),
        (SILENT_END_HELP, can_end_silently(rules)),
    ];
    parts.into_iter().filter_map(|(text, applies)| applies.then_some(text)).collect()
}

/// Whether a game can be over although its answers do not show that.
fn can_end_silently(rules: &Rules) -> bool {
    rules.has_heads() && !rules.answers().announces_sinkings()
}
