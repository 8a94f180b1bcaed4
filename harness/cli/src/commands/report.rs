use std::path::PathBuf;

use gunnery_experiments::{Error, SavedStudy, Snapshot, write_report};
use gunnery_strategies::Registry;

use crate::{output, report};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery run --out classic && gunnery report classic
  gunnery report classic paper --out both")]
pub(super) struct Args {
    /// Result folders of any command; several are shown side by side
    #[arg(value_name = "DIR", required = true, value_hint = clap::ValueHint::DirPath)]
    folders: Vec<PathBuf>,
    /// The folder for report.html and the plots [default: the first DIR]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Replace files of the same names that no report wrote
    #[arg(long)]
    force: bool,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let folders = args
        .folders
        .iter()
        .map(|it| SavedStudy::open(it).map(Snapshot::from))
        .collect::<Result<Vec<_>, _>>()?;
    let out = args.out.as_ref().unwrap_or(&args.folders[0]);
    let paths = write_report(out, &report::files(&folders, &registry), args.force)?;
    paths.iter().try_for_each(|path| output::print_line(output::printable(&path.to_string_lossy())))
}
