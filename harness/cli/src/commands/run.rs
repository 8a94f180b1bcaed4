use gunnery_strategies::Registry;

use super::args::{
    entrants::EntrantArgs,
    experiment::{ExperimentArgs, OutputArgs},
    solos::SoloArgs,
};
use crate::{Error, Mode, Plan};

pub(super) const TEXTBOOK: [&str; 4] = ["random", "hunt-target", "parity", "density"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery run
  gunnery run density parity:smart=true --games 250k --rules paper
  gunnery run density --placement elusive --match-length 100 --games 10k
  gunnery run mine density --bot 'mine=python3 my_bot.py' --games 1000
  gunnery run random --games 1e9 --shard 3/8 --out parts/3")]
pub(super) struct Args {
    /// Each NAME or NAME:OPTION=VALUE; `gunnery list` shows them [default: random hunt-target parity density]
    #[arg(value_name = "STRATEGY")]
    strategies: Vec<String>,
    #[command(flatten)]
    solos: SoloArgs,
    #[command(flatten)]
    common: ExperimentArgs,
    #[command(flatten)]
    entrants: EntrantArgs,
}

pub(super) fn plan(
    Args { strategies, solos, common, entrants }: Args,
    registry: Registry,
) -> Result<(Plan, OutputArgs), Error> {
    let mut experiment = solos.apply(common.resolve(Mode::Run, strategies)?)?;
    if experiment.players.is_empty() && entrants.entrants.is_none() {
        experiment.players = TEXTBOOK.map(String::from).into();
    }
    Ok((common.plan_with(&entrants, experiment, registry)?, common.output))
}
