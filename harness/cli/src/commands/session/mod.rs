//! Plays a study behind a progress bar, and prints what came of it.

mod analysis;
mod duels;
mod figures;
mod progress;
mod show;
mod single;
mod solos;
mod status;
mod studies;

use std::{path::Path, time::Instant};

use gunnery_experiments::{Ending, Error, Session, StudyOutcome, adopt_strays, within_time};
use gunnery_strategies::Registry;
use progress::Progress;
pub(super) use show::show;

use super::{args::study::Call, program::same_command};
use crate::{
    interrupt,
    output::{Format, SettingUp, counted, grouped, note, print},
};

pub(super) fn play_and_show(Call { request, output }: Call, registry: &Registry) -> Result<(), Error> {
    // Setting the players up counts towards `--max-time`.
    let (began, token) = (Instant::now(), interrupt::token().child());
    let plan = match SettingUp::during(|| within_time(output.max_time, &token, || request.plan(registry))) {
        Err(_) if interrupt::requested() => return Err(Error::Interrupted),
        Err(_) if token.is_requested() => {
            note("out of time: no game was played, since setting up the players took all of --max-time");
            return Ok(());
        }
        plan => plan?,
    };
    if output.dry_run {
        return print(plan.study().to_toml());
    }
    let time_left = output.max_time.map(|time| time.saturating_sub(began.elapsed()));
    let session = time_left.into_iter().fold(output.apply(watched()), Session::max_time);
    conclude(&session.study(&plan)?, output.format)
}

/// A session that Ctrl-C stops, and that shows its notes and its progress.
pub(super) fn watched() -> Session<'static> {
    interrupt::catch();
    adopt_strays();
    let mut progress = Progress::new();
    Session::new().cancel(interrupt::token()).watch(move |event| progress.show(event))
}

/// Shows a command's figures, and says where they are saved and, if it was stopped, how to go on.
fn conclude(outcome: &StudyOutcome, format: Format) -> Result<(), Error> {
    let (results, folder) = (&outcome.results, outcome.folder.as_deref());
    let path = folder.unwrap_or(Path::new("")).display();
    match outcome.ending {
        Ending::Finished => show(results, folder, format).map(|()| note(format_args!("saved in {path}"))),
        Ending::AlreadyFinished => {
            note(format_args!("{path} is already finished, so nothing was played; --force plays it again"));
            show(results, folder, format)
        }
        ending => {
            // The reader of a pipe may have had the same Ctrl-C.
            let _ = show::show_partial(results, folder, ending, format);
            let played = results.single().map_or("the games so far".to_owned(), |results| {
                let due = results.experiment().range();
                format!("{} of {}", grouped(results.games()), counted(due.end - due.start, "game"))
            });
            let saved =
                folder.map_or("no game was played".to_owned(), |_| format!("{played} are saved in {path}"));
            let again = same_command((!outcome.players_are_known).then_some("--same-players"));
            note(format_args!(
                "{}: {saved}\nto resume, run the same command again: {again}",
                show::ending_in_words(ending)
            ));
            if ending == Ending::OutOfTime { Ok(()) } else { Err(Error::Interrupted) }
        }
    }
}
