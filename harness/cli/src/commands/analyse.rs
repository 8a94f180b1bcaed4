use gunnery_strategies::Registry;

use super::args::{
    experiment::{ExperimentArgs, OutputArgs},
    solos::SoloArgs,
};
use crate::{Error, Mode, Plan};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery analyse parity:smart=true
  gunnery analyse density --against admiral --games 500
  gunnery analyse mine --bot 'mine=python3 my_bot.py' --out why && gunnery report why")]
pub(super) struct Args {
    /// The strategy to examine
    #[arg(required_unless_present = "config")]
    strategy: Option<String>,
    /// The strategy to hold it against [default: density]
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,
    #[command(flatten)]
    solos: SoloArgs,
    #[command(flatten)]
    common: ExperimentArgs,
}

pub(super) fn plan(args: Args, registry: Registry) -> Result<(Plan, OutputArgs), Error> {
    let Args { strategy, against, solos, common } = args;
    let mut experiment = solos.apply(common.resolve(Mode::Analyse, Vec::new())?)?;
    let mut stored = std::mem::take(&mut experiment.players).into_iter();
    let (strategy, against) = (strategy.or(stored.next()), against.or(stored.next()));
    experiment.players =
        strategy.into_iter().chain([against.unwrap_or("density".to_owned())]).chain(stored).collect();
    Ok((common.plan(experiment, registry)?, common.output))
}
