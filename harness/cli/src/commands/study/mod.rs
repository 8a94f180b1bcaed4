//! Plays a sweep, a tuning or a search for exploits, and prints what came of it.

mod progress;
mod show;

use std::path::Path;

use progress::Progress;
pub(super) use show::show;

use super::{args::experiment::OutputArgs, program::program, session};
use crate::{
    Ending, Error, Session, StudyPlan,
    output::{note, print},
};

pub(super) fn conduct((plan, output): (StudyPlan, OutputArgs)) -> Result<(), Error> {
    if output.dry_run {
        return print(plan.manifest());
    }
    let outcome = output.apply(watched().default_out()).study(&plan.program(program()))?;
    let folder = outcome.folder.as_deref().unwrap_or(Path::new("")).display();
    match outcome.ending {
        Ending::Finished => {
            show(&outcome.results, output.format).map(|()| note(format_args!("saved in {folder}")))
        }
        Ending::AlreadyFinished => {
            note(format_args!("{folder} is already finished, so nothing was played; --force plays it again"));
            show(&outcome.results, output.format)
        }
        ending => {
            // The reader of a pipe may have had the same Ctrl-C.
            let _ = show::show_partial(&outcome.results, ending, output.format);
            let saved = outcome.folder.is_some().then(|| format!("the games so far are saved in {folder}"));
            session::say_how_to_resume(ending, saved)
        }
    }
}

/// A session that Ctrl-C stops, and that shows a study's notes and its progress.
pub(super) fn watched() -> Session<'static> {
    let mut progress = Progress::new();
    session::watched().watch(move |event| progress.show(event))
}
