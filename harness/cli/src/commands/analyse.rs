use gunnery_experiments::{Command, Error, Settings};

use super::args::study::{Call, SoloArgs, StudyArgs};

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
    common: StudyArgs,
}

impl Args {
    pub(super) fn call(self) -> Result<Call, Error> {
        let own = Settings { against: self.against, ..self.solos.settings() };
        self.common.call(Command::Analyse, Vec::from_iter(self.strategy), own)
    }
}
