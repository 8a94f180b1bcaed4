use super::luck::LuckArgs;
use crate::{Error, Experiment};

// The flags of the commands that play solo games.
#[derive(clap::Args)]
pub(crate) struct SoloArgs {
    #[command(flatten)]
    luck: LuckArgs,
    /// Also write shots.csv, with a row for each shot
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = "Output")]
    per_shot: Option<bool>,
}

impl SoloArgs {
    /// Overrides the settings for which a flag was given.
    pub(crate) fn apply(&self, mut experiment: Experiment) -> Result<Experiment, Error> {
        experiment.per_shot = self.per_shot.unwrap_or(experiment.per_shot);
        self.luck.apply(&mut experiment).map(|()| experiment)
    }
}
