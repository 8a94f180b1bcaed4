use std::path::{Path, PathBuf};

use gunnery_experiments::{Error, MANIFEST, Resources, StudyPlan, Verified, Verifier};
use gunnery_strategies::Registry;

use super::{
    args::{bots::BotArgs, speed::SpeedArgs},
    session,
};
use crate::output::{counted, note, print_line, printable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery verify results/classic results/paper --quick
  gunnery verify mine-against-density --allow-bots")]
pub(super) struct Args {
    /// Result folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Check the files against the stored tallies and play only a sample of the games, in a few seconds
    #[arg(long)]
    quick: bool,
    /// Start the bots that a folder's run.toml names
    #[arg(long)]
    allow_bots: bool,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    speed: SpeedArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    args.speed.device.note().into_iter().for_each(note);
    let resources = args.speed.resources(args.bots.options.resolve()?);
    if let [only] = &args.folders[..] {
        return verify(only, &args, &resources, &registry);
    }
    let mut failures = Vec::new();
    for folder in &args.folders {
        match verify(folder, &args, &resources, &registry) {
            Err(error @ (Error::BadInput(_) | Error::Failed(_) | Error::Fault(_))) => {
                note(format_args!("{} is not verified: {error}", folder.display()));
                failures.push(error);
            }
            verified => verified?,
        }
    }
    let summary = format!("{} of {} did not verify", failures.len(), counted(args.folders.len(), "folder"));
    match failures.iter().any(|error| !error.is_refusal()) {
        _ if failures.is_empty() => Ok(()),
        true => Err(Error::failed(summary)),
        false => Err(Error::input(summary)),
    }
}

fn verify(folder: &Path, args: &Args, resources: &Resources, registry: &Registry) -> Result<(), Error> {
    let (verifier, manifest) = (Verifier::open(folder)?, folder.join(MANIFEST));
    let mut study =
        verifier.study().clone().with_bots(args.bots.commands()?, (!args.allow_bots).then_some(&manifest))?;
    study.experiment.resources = resources.clone();
    let plan = StudyPlan::new(&study, registry)?;
    let verified = match (args.quick, session::watched()) {
        (true, _spinning) => verifier.check_quickly(&plan),
        (false, session) => session.verify(&verifier, &plan),
    };
    let Verified { evidence, corrections, .. } =
        verified.map_err(|error| match (error, verifier.version()) {
            (Error::Failed(difference), version) if version != gunnery_experiments::VERSION => {
                Error::failed(format!("{difference}\nthe folder was written by gunnery {version}"))
            }
            (error, _) => error,
        })?;
    print_line(format_args!("{} is verified: {evidence}", printable(&folder.to_string_lossy())))?;
    corrections.iter().try_for_each(|correction| {
        print_line(format_args!(
            "A figure has since been corrected: {correction}. Run its command again to rewrite the tables."
        ))
    })
}
