use gunnery_experiments::Error;

use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery completions bash > ~/.local/share/bash-completion/completions/gunnery
  gunnery completions fish > ~/.config/fish/completions/gunnery.fish")]
pub(super) struct Args {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub(super) fn execute(args: Args) -> Result<(), Error> {
    // Given standard output itself, clap would panic on a closed pipe.
    let (mut command, mut script) = (super::parser(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    output::print(String::from_utf8_lossy(&script))
}
