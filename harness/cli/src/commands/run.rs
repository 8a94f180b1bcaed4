use gunnery_experiments::{Command, Error};

use super::args::study::{Call, EntrantArgs, SoloArgs, StudyArgs};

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
    common: StudyArgs,
    #[command(flatten)]
    entrants: EntrantArgs,
}

impl Args {
    pub(super) fn call(self) -> Result<Call, Error> {
        Ok(self.entrants.added_to(self.common.call(Command::Run, self.strategies, self.solos.settings())?))
    }
}
