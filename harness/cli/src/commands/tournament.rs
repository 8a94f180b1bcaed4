use gunnery_strategies::Registry;

use super::args::{
    dealing::DealingArgs,
    entrants::EntrantArgs,
    experiment::{ExperimentArgs, OutputArgs},
    stopping,
};
use crate::{Error, Mode, Plan};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery tournament random hunt-target parity density
  gunnery tournament density density@edges density@elusive --match-length 100
  gunnery tournament admiral density parity --gauntlet --until-decided
  gunnery tournament random random --rules salvo --games 1M")]
pub(super) struct Args {
    /// Each STRATEGY or STRATEGY@PLACEMENT; one named twice plays itself
    #[arg(value_name = "PLAYER", required_unless_present_any = ["config", "entrants"])]
    players: Vec<String>,
    #[command(flatten)]
    dealing: DealingArgs,
    /// Play this player's pairings again, and keep the folder's others
    #[arg(long, value_name = "NAME")]
    replace: Vec<String>,
    /// The first player meets each of the others, who do not meet
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    gauntlet: Option<bool>,
    /// Stop before --games, which is then 1M unless given, once every pairing has a verdict or lies within the margin
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    until_decided: Option<bool>,
    /// For --until-decided, a lead too small to matter [default: 10]
    #[arg(long, value_name = "ELO", allow_negative_numbers = true)]
    margin_elo: Option<f64>,
    #[command(flatten)]
    common: ExperimentArgs,
    #[command(flatten)]
    entrants: EntrantArgs,
}

pub(super) fn plan(args: Args, registry: Registry) -> Result<(Plan, OutputArgs), Error> {
    let Args { players, dealing, entrants, replace, gauntlet, until_decided, margin_elo, mut common } = args;
    let experiment = common.resolve(Mode::Tournament, players)?;
    let mut experiment = stopping::apply(experiment, until_decided, ("--margin-elo", margin_elo))?;
    if common.leaves_games_open() {
        experiment.games = Mode::Tournament.default_games(experiment.margin.is_some());
    }
    experiment.gauntlet = gauntlet.unwrap_or(experiment.gauntlet);
    experiment.dealing = dealing.dealing.or(experiment.dealing);
    let plan = common.plan_with(&entrants, experiment, registry)?;
    common.output.replaced = replace;
    Ok((plan, common.output))
}
