use gunnery_experiments::{Command, Error, Settings};

use super::args::study::{Call, EntrantArgs, SoloArgs, StudyArgs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery compare density admiral --luck-adjusted --games 2000
  gunnery compare parity parity:smart=true hunt-target:smart=true --games 20k
  gunnery compare density mine --bot 'mine=python3 my_bot.py' --until-decided --margin 0.2")]
pub(super) struct Args {
    /// The baseline, and then each strategy to hold against it
    #[arg(value_name = "STRATEGY", required_unless_present_any = ["config", "entrants"])]
    strategies: Vec<String>,
    /// Stop before --games once every difference has a verdict or lies within the margin
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true)]
    until_decided: Option<bool>,
    /// For --until-decided, a difference in mean shots too small to matter [default: 0.1]
    #[arg(long, value_name = "SHOTS", allow_negative_numbers = true)]
    margin: Option<f64>,
    #[command(flatten)]
    solos: SoloArgs,
    #[command(flatten)]
    common: StudyArgs,
    #[command(flatten)]
    entrants: EntrantArgs,
}

impl Args {
    pub(super) fn call(self) -> Result<Call, Error> {
        let own =
            Settings { until_decided: self.until_decided, margin: self.margin, ..self.solos.settings() };
        Ok(self.entrants.added_to(self.common.call(Command::Compare, self.strategies, own)?))
    }
}
