use gunnery_engine::{Fleet, Rules};
use gunnery_experiments::{Error, Hide, parse_count, parse_seed};
use gunnery_strategies::Registry;

use super::args::rules::RulesArgs;
use crate::output::{self, Chart, Format, Printable, SettingUp};

/// More fleets than this are only listed.
const DRAWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery hide
  gunnery hide --rules russian --count 3
  gunnery hide people --count 1000 --seed 1 --format csv > fleets.csv")]
pub(super) struct Args {
    /// How to hide
    #[arg(default_value = Hide::PLACEMENT)]
    placement: String,
    /// How many fleets
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, allow_negative_numbers = true)]
    count: u64,
    /// Repeat earlier fleets [default: new ones each time]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How to print the fleets: table draws up to ten, and the others list them
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let Args { placement, count, seed, format, rules } = args;
    let hide = Hide { rules: rules.resolve()?, placement, count, seed };
    let fleets = SettingUp::during(|| hide.run(&registry))?;
    match format {
        Format::Table => output::print(drawing(&fleets, &hide.rules)),
        format => Hide::table(&fleets).print(format),
    }
}

fn drawing(fleets: &[Fleet], rules: &Rules) -> String {
    if fleets.len() > DRAWN {
        return fleets.iter().map(|fleet| format!("{fleet}\n")).collect();
    }
    let draw = |fleet: &Fleet| format!("{}{fleet}\n", Chart::new(rules).ships(fleet.places()).draw());
    fleets.iter().map(draw).collect::<Vec<_>>().join("\n")
}
