use gunnery_engine::{Solution, SolveError};
use gunnery_experiments::Error;

use super::args::{limits::LimitArgs, rules::RulesArgs};
use crate::output::{Format, Printable, Table, row};

const WHAT_FITS: &str =
    "Two ships fit on about 25 cells, as with --board 5x5 --fleet 3,2, and one ship on about 30";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery solve --board 4x4 --fleet 3,2
  gunnery solve --board 3x4 --fleet 3,2 --answers hit --format csv
  gunnery compare optimal density --board 4x4 --fleet 3,2")]
pub(super) struct Args {
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    let rules = args.rules.resolve()?;
    let solved = args
        .limits
        .run(|limits| Ok((Solution::new(&rules, limits)?, Solution::least_worst_case(&rules, limits)?)));
    let (solution, worst_case) = solved.map_err(|error| match error {
        SolveError::Exact(error) => args.limits.explain(error, WHAT_FITS),
        SolveError::Salvo => Error::input(error),
        _ => Error::input(format!("{error}. {WHAT_FITS}")),
    })?;
    let (fleets, total_shots) = (solution.fleets() as u64, solution.total_shots());
    let mut table = Table::new(["fleets", "total_shots", "mean", "worst_case"]);
    table.push(row![fleets, total_shots, total_shots as f64 / fleets as f64, worst_case as u64]);
    table.print(args.format)
}
