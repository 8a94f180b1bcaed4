use std::path::{Path, PathBuf};

use gunnery_strategies::Registry;

use super::{
    args::{bots::BotArgs, speed::SpeedArgs},
    session, study,
};
use crate::{
    Error, Plan, SavedStudy, StudyKind, StudyPlan,
    output::{counted, note, print_line, printable},
    store::{MANIFEST, Verifier},
};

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
    if let [only] = &args.folders[..] {
        return verify(only, &args, &registry);
    }
    let mut failures = Vec::new();
    for folder in &args.folders {
        match verify(folder, &args, &registry) {
            Err(error @ (Error::BadInput(_) | Error::Failed(_))) => {
                note(format_args!("{} is not verified: {error}", folder.display()));
                failures.push(error);
            }
            verified => verified?,
        }
    }
    let summary = format!("{} of {} did not verify", failures.len(), counted(args.folders.len(), "folder"));
    match failures.iter().any(|error| matches!(error, Error::Failed(_))) {
        _ if failures.is_empty() => Ok(()),
        true => Err(Error::failed(summary)),
        false => Err(Error::input(summary)),
    }
}

fn verify(folder: &Path, args: &Args, registry: &Registry) -> Result<(), Error> {
    if StudyKind::in_folder(folder).is_some() {
        return verify_study(folder, args, registry);
    }
    let (mut verifier, manifest) = (Verifier::open(folder)?, folder.join(MANIFEST));
    let experiment = args.speed.apply(verifier.manifest.experiment.clone());
    let experiment = args.bots.apply(experiment, (!args.allow_bots).then_some(&manifest))?;
    let plan = Plan::new(&experiment, registry)?.saved_in(folder.to_owned());
    let verdict = match (args.quick, session::watched()) {
        (true, _spinning) => verifier.check_quickly(&plan),
        (false, session) => session.verify(&mut verifier, &plan),
    };
    announce(folder, verdict, &verifier.manifest.version)?;
    list_corrections(&verifier.corrections)
}

fn list_corrections(corrections: &[String]) -> Result<(), Error> {
    corrections.iter().try_for_each(|correction| {
        print_line(format_args!(
            "A figure has since been corrected: {correction}. Run its command again to rewrite the tables."
        ))
    })
}

fn verify_study(folder: &Path, args: &Args, registry: &Registry) -> Result<(), Error> {
    let (saved, manifest) = (SavedStudy::open_part(folder)?, folder.join(MANIFEST));
    let mut study =
        args.bots.apply_to_study(saved.study().clone(), (!args.allow_bots).then_some(&manifest))?;
    study.experiment = args.speed.apply(study.experiment);
    let plan = StudyPlan::new(&study, registry)?;
    let verdict = match (args.quick, study::watched()) {
        (true, _spinning) => saved.check_quickly(&plan),
        (false, session) => session.verify_study(&saved, &plan),
    };
    announce(folder, verdict, &saved.version)?;
    list_corrections(&saved.check_tables()?)
}

fn announce(folder: &Path, verdict: Result<String, Error>, version: &str) -> Result<(), Error> {
    let verdict = verdict.map_err(|error| match error {
        Error::Failed(difference) if version != env!("CARGO_PKG_VERSION") => {
            Error::failed(format!("{difference}\nthe folder was written by gunnery {version}"))
        }
        error => error,
    })?;
    print_line(format_args!("{} is verified: {verdict}", printable(&folder.to_string_lossy())))
}
