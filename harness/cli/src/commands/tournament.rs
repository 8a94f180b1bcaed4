use gunnery_experiments::{Command, Error, Settings};

use super::args::{
    games::DealingArgs,
    study::{Call, EntrantArgs, StudyArgs},
};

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
    common: StudyArgs,
    #[command(flatten)]
    entrants: EntrantArgs,
}

impl Args {
    pub(super) fn call(self) -> Result<Call, Error> {
        let Self { gauntlet, until_decided, margin_elo, .. } = self;
        let own = Settings {
            dealing: self.dealing.dealing,
            gauntlet,
            until_decided,
            margin_elo,
            ..Settings::default()
        };
        let mut call = self.common.call(Command::Tournament, self.players, own)?;
        call.output.replaced = self.replace;
        Ok(self.entrants.added_to(call))
    }
}
