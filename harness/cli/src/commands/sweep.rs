use gunnery_experiments::{Command, Error, Settings, Vary};

use super::args::study::{Call, LuckArgs, StudyArgs};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery sweep parity density --vary board=8x8,10x10,12x12
  gunnery sweep admiral:effort=0 --vary small=0..3:0.5 --vary stage=cover,network --luck-adjusted
  gunnery sweep density --vary 'fleet=5,4,3,3,2;4,3,2' --vary placement=uniform,edges
  gunnery sweep mine --bot 'mine=python3 my_bot.py --weight {weight}' --vary weight=1,10,100 --games 500")]
#[command(mut_arg("games", |arg| arg.help("Games for each strategy at each combination: 5000, 250k, 1M [default: 10k]")))]
#[command(mut_arg("shard", |arg| arg.help("Play only part K of N of the combinations, from 1; `merge` joins the parts")))]
#[command(mut_arg("per_game", |arg| arg.hide(true)))]
pub(super) struct Args {
    /// Each NAME or NAME:OPTION=VALUE; `gunnery list` shows them
    #[arg(value_name = "STRATEGY", required_unless_present = "config")]
    strategies: Vec<String>,
    /// An option, a rules flag or placement, with its values: KEY=A,B,C or KEY=LOW..HIGH:STEP. Repeat it for more
    /// keys, and separate values with ; where they hold commas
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
        self.common.call(Command::Sweep, self.strategies, own)
    }
}
