use crate::{Error, Experiment};

#[derive(clap::Args, Default)]
pub(crate) struct LuckArgs {
    /// Add figures with the luck taken out, which need far fewer games [default: on for analyse and tune]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, help_heading = None)]
    luck_adjusted: Option<bool>,
}

impl LuckArgs {
    /// What the flag says, if it was given.
    pub(crate) fn wanted(&self) -> Option<bool> {
        self.luck_adjusted
    }

    /// Overrides the setting, and refuses the flag where it is not valid.
    pub(crate) fn apply(&self, experiment: &mut Experiment) -> Result<(), Error> {
        experiment.luck_adjusted = self.wanted().unwrap_or(experiment.luck_adjusted);
        if self.wanted() == Some(true) { experiment.check_luck() } else { Ok(()) }
    }
}
