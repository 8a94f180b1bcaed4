//! Plays a sweep, a tuning or a search for exploits, and prints what came of it.

mod progress;
mod show;

use progress::Progress;
pub(super) use show::show;

use super::{args::experiment::OutputArgs, session};
use crate::{Error, Session, StudyOutcome, StudyPlan, output::print};

pub(super) fn conduct(plan: StudyPlan, output: OutputArgs) -> Result<(), Error> {
    if output.dry_run {
        return print(plan.manifest());
    }
    let StudyOutcome { ending, results, folder, players_are_known, .. } =
        output.apply(watched().default_out()).study(&plan)?;
    session::conclude(ending, (folder.as_deref(), players_are_known), "the games so far", |is_final| {
        match is_final {
            true => show(&results, output.format),
            false => show::show_partial(&results, ending, output.format),
        }
    })
}

/// A session that Ctrl-C stops, and that shows a study's notes and its progress.
pub(super) fn watched() -> Session<'static> {
    let mut progress = Progress::new();
    session::watched().watch(move |event| progress.show(event))
}
