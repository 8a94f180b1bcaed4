use gunnery_strategies::Registry;

use super::args::experiment::{ExperimentArgs, OutputArgs};
use crate::{Error, Mode, Plan};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery tournament random hunt-target parity density
  gunnery tournament density density@edges density@elusive --match-length 100
  gunnery tournament random random --rules salvo --games 1M")]
pub(super) struct Args {
    /// Each STRATEGY or STRATEGY@PLACEMENT; one named twice plays itself
    #[arg(value_name = "PLAYER", required_unless_present = "config")]
    players: Vec<String>,
    #[command(flatten)]
    common: ExperimentArgs,
}

pub(super) fn plan(Args { players, common }: Args, registry: Registry) -> Result<(Plan, OutputArgs), Error> {
    let experiment = common.resolve(Mode::Tournament, players)?;
    Ok((common.plan(experiment, registry)?, common.output))
}
