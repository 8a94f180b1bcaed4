use gunnery_experiments::{Command, Error, Settings, Vary};

use super::args::study::{Call, LuckArgs, StudyArgs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery tune admiral:effort=0
  gunnery tune admiral:stage=cover,small=0 --vary small=0..3 --vary wounded=0..1 --games 100k
  gunnery tune admiral:stage=cover --vary small=0.01..3:log
  gunnery tune mine:weight=0.5 --bot 'mine=python3 my_bot.py --weight {weight}' --vary weight=0..1 --games 5000")]
#[command(mut_arg("games", |arg| arg.help("Games in all, of which a fifth test the result: 5000, 250k, 1M [default: 100k]")))]
#[command(mut_arg("shard", |arg| arg.hide(true)), mut_arg("per_game", |arg| arg.hide(true)))]
pub(super) struct Args {
    /// The starting point: NAME or NAME:OPTION=VALUE
    #[arg(value_name = "STRATEGY", required_unless_present = "config")]
    strategy: Option<String>,
    /// An option to search: KEY=LOW..HIGH, KEY=LOW..HIGH:log or KEY=A,B,C. Repeat it for more [default: every
    /// declared range, but those that only change speed or cost]
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<Vary>,
    #[command(flatten)]
    luck: LuckArgs,
    #[command(flatten)]
    common: StudyArgs,
}

impl Args {
    pub(super) fn call(self) -> Result<Call, Error> {
        let own =
            Settings { vary: Some(self.vary), luck_adjusted: self.luck.luck_adjusted, ..Settings::default() };
        self.common.call(Command::Tune, Vec::from_iter(self.strategy), own)
    }
}
