use gunnery_engine::{Prior, Rules};
use gunnery_experiments::{Error, read_prior};

use crate::output;

#[derive(clap::Args)]
pub(crate) struct PriorArgs {
    /// How the opponent hides: a fleets file of their past boards, or people [default: every fleet is as likely]
    #[arg(long, value_name = "PRIOR")]
    pub(crate) prior: Option<String>,
}

impl PriorArgs {
    /// Reads the prior, and says what it has learnt.
    pub(crate) fn read(&self, rules: &Rules) -> Result<Option<Prior>, Error> {
        let Some(text) = &self.prior else { return Ok(None) };
        let (prior, notes) = read_prior(text, rules)?;
        notes.into_iter().for_each(output::note);
        Ok(Some(prior.prior))
    }
}
