use std::path::PathBuf;

use gunnery_experiments::{Error, Merge};

use super::session;
use crate::output::{Format, counted, note};

#[derive(clap::Args)]
#[command(after_help = "Example:
  gunnery run --shard 1/2 --out parts/1
  gunnery run --shard 2/2 --out parts/2
  gunnery merge parts/* --out whole")]
pub(super) struct Args {
    /// The folders of all the shards, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole result
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Use a folder that holds a different run, or other files; only gunnery's own files are replaced
    #[arg(long)]
    force: bool,
    /// Go on although a bot or plug-in seems to differ between the shards
    #[arg(long)]
    same_players: bool,
    /// How the result is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn execute(Args { shards, out, force, same_players, format }: Args) -> Result<(), Error> {
    let (results, notes) = Merge { force, same_players }.join(&shards, &out)?;
    notes.iter().for_each(note);
    session::show(&results, Some(&out), format)?;
    note(format_args!("merged {} into {}", counted(shards.len(), "shard"), out.display()));
    Ok(())
}
