use gunnery_experiments::{Command, Error, Settings, Start};

use super::args::study::{Call, LuckArgs, StudyArgs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery train --board 12x12 --fleet 6,5,4,3,3,2 --out large
  gunnery run admiral2:weights=large --board 12x12 --fleet 6,5,4,3,3,2 --games 1000
  gunnery train --placement people --games 200k
  gunnery train --start scratch --games 2M")]
#[command(mut_arg("games", |arg| arg.help("Games to learn from, before those of the test: 5000, 250k, 1M [default: 600k]")))]
#[command(mut_arg("placement", |arg| arg.help("How the opponent hides: a placement, or like:prior=FILE [default: uniform]")))]
#[command(mut_arg("shard", |arg| arg.hide(true)), mut_arg("per_game", |arg| arg.hide(true)))]
#[command(mut_arg("match_length", |arg| arg.hide(true)))]
pub(super) struct Args {
    /// shipped goes on from the built-in weights that suit the rules best; scratch uses none [default: shipped]
    #[arg(long, value_name = "FROM")]
    start: Option<Start>,
    #[command(flatten)]
    luck: LuckArgs,
    #[command(flatten)]
    common: StudyArgs,
}

impl Args {
    pub(super) fn call(self) -> Result<Call, Error> {
        let own =
            Settings { start: self.start, luck_adjusted: self.luck.luck_adjusted, ..Settings::default() };
        self.common.call(Command::Train, Vec::new(), own)
    }
}
