use gunnery_experiments::Error;

use super::args::position::PositionArgs;
use crate::output::{Format, Printable, Table, Value, row};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery count
  gunnery count --rules russian
  gunnery count --shots \"B3=miss,C4=hit,C5=sunk:Destroyer\"")]
pub(super) struct Args {
    /// How to print the count
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    let position = args.position.count(None)?;
    let mut table = Table::new(["fleets"]);
    table.push(row![Value::integer(position.posterior.fleets().expect("the fleets were counted"))]);
    table.print(args.format)
}
