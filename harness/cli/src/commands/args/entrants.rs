use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct EntrantArgs {
    /// Enter the bot whose bot.toml is in DIR, or each folder there that has one. The bots run with your rights
    #[arg(long, value_name = "DIR", help_heading = "Bots")]
    pub(crate) entrants: Option<PathBuf>,
}
