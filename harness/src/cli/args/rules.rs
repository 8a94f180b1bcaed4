use gunnery_engine::Rules;

use crate::Error;

#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// A preset or a TOML file [default: classic]
    #[arg(long)]
    rules: Option<String>,
}

impl RulesArgs {
    /// The rules that the flags give.
    pub(crate) fn resolve(&self) -> Result<Rules, Error> {
        self.resolve_over(Rules::classic())
    }

    /// The rules that the flags give, starting from `base` when there is no `--rules`.
    pub(crate) fn resolve_over(&self, base: Rules) -> Result<Rules, Error> {
        self.rules.as_deref().map_or(Some(base), Rules::preset).ok_or_else(|| Error::input("unknown preset"))
    }
}
