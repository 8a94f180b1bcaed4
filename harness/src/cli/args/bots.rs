use gunnery_strategies::Registry;

use crate::Error;

#[derive(clap::Args)]
pub(crate) struct BotArgs {
    /// Make an external program usable as the strategy or placement NAME
    #[arg(long = "bot", value_name = "NAME=COMMAND")]
    bots: Vec<String>,
}

impl BotArgs {
    /// Adds each bot to the registry, as a strategy and as a placement.
    pub(crate) fn register(&self, registry: Registry) -> Result<Registry, Error> {
        if self.bots.is_empty() { Ok(registry) } else { Err(Error::failed("bots are not built yet")) }
    }
}
