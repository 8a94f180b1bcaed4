use gunnery_engine::suggest;
use gunnery_experiments::Error;

use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery man | man -l -
  gunnery man run > gunnery-run.1")]
pub(super) struct Args {
    /// The command whose page to print [default: the page that lists them all]
    command: Option<String>,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    let mut program = super::parser().disable_help_subcommand(true);
    program.build();
    let source = format!("{} {}", program.get_name(), gunnery_experiments::VERSION);
    let command = match &args.command {
        None => &program,
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            let advice = suggest(name, program.get_subcommands().map(clap::Command::get_name));
            Error::input(format!("unknown command {name:?}: {advice}"))
        })?,
    };
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).source(source).render(&mut page).map_err(Error::failed)?;
    output::print(String::from_utf8_lossy(&page))
}
