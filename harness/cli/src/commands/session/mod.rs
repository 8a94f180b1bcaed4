//! Plays a plan behind a progress bar, and prints what came of it.

mod analysis;
mod duels;
mod figures;
mod progress;
mod show;
mod solos;
mod status;

use std::{env, path::Path};

pub(super) use figures::span;
use gunnery_experiments::shell_line;
use progress::Progress;
pub(super) use show::{ending_in_words, show};

use super::args::experiment::OutputArgs;
pub(super) use super::program::program;
use crate::{
    Ending, Error, Plan, Session, SessionOutcome, bot, interrupt,
    output::{Format, counted, grouped, note, print},
    store::Manifest,
};

pub(super) fn conduct((plan, output): (Plan, OutputArgs)) -> Result<(), Error> {
    if output.dry_run {
        return print(Manifest::write(plan.experiment()));
    }
    let outcome = output.apply(watched().default_out()).play(&plan.program(program()))?;
    let folder = outcome.folder.as_deref().unwrap_or(Path::new("")).display();
    match outcome.ending {
        Ending::Finished => {
            show(&outcome.results, output.format).map(|()| note(format_args!("saved in {folder}")))
        }
        Ending::AlreadyFinished => {
            note(format_args!("{folder} is already finished, so nothing was played; --force plays it again"));
            show(&outcome.results, output.format)
        }
        _ => take_leave(&outcome, output.format),
    }
}

/// A session that Ctrl-C stops, and that shows its notes and its progress.
pub(super) fn watched() -> Session<'static> {
    interrupt::catch();
    bot::adopt_strays();
    let mut progress = Progress::new();
    Session::new().cancel(interrupt::token()).watch(move |event| progress.show(event))
}

/// Says where an experiment that was stopped stands, and how to go on.
fn take_leave(
    SessionOutcome { ending, results, folder, .. }: &SessionOutcome,
    format: Format,
) -> Result<(), Error> {
    if results.games() > 0 {
        // The reader of a pipe may have had the same Ctrl-C.
        let _ = show::show_partial(results, *ending, format);
    }
    let games = results.experiment().range();
    let saved = folder.as_ref().map(|folder| {
        format!(
            "{} of {} are saved in {}",
            grouped(results.games()),
            counted(games.end - games.start, "game"),
            folder.display()
        )
    });
    say_how_to_resume(*ending, saved)
}

/// Ends a command that was stopped. `saved` says what its folder holds.
pub(super) fn say_how_to_resume(ending: Ending, saved: Option<String>) -> Result<(), Error> {
    let typed = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    note(format_args!(
        "{}: {}\nto resume, run the same command again: {}",
        ending_in_words(ending),
        saved.as_deref().unwrap_or("no game was played"),
        shell_line([program()].into_iter().chain(typed))
    ));
    if ending == Ending::OutOfTime { Ok(()) } else { Err(Error::Interrupted) }
}
