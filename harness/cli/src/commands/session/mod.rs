//! Plays a plan behind a progress bar, and prints what came of it.

mod analysis;
mod duels;
mod figures;
mod progress;
mod show;
mod solos;
mod status;

use std::path::Path;

pub(super) use figures::span;
use progress::Progress;
pub(super) use show::{ending_in_words, show};

use super::{args::experiment::OutputArgs, program::same_command};
use crate::{
    Ending, Error, Plan, Session, SessionOutcome, bot, interrupt,
    output::{counted, grouped, note, print},
    store::Manifest,
};

pub(super) fn conduct(plan: Plan, output: OutputArgs) -> Result<(), Error> {
    if output.dry_run {
        return print(Manifest::write(plan.experiment()));
    }
    let SessionOutcome { ending, results, folder, players_are_known, .. } =
        output.apply(watched().default_out()).play(&plan)?;
    let games = results.experiment().range();
    let played = format!("{} of {}", grouped(results.games()), counted(games.end - games.start, "game"));
    conclude(ending, (folder.as_deref(), players_are_known), &played, |is_final| match is_final {
        true => show(&results, folder.as_deref(), output.format),
        false if results.games() > 0 => {
            show::show_partial(&results, folder.as_deref(), ending, output.format)
        }
        false => Ok(()),
    })
}

/// A session that Ctrl-C stops, and that shows its notes and its progress.
pub(super) fn watched() -> Session<'static> {
    interrupt::catch();
    bot::adopt_strays();
    let mut progress = Progress::new();
    Session::new().cancel(interrupt::token()).watch(move |event| progress.show(event))
}

/// Ends a command: shows its figures, and says where they are saved and, if it was stopped, how to go on.
///
/// `played` names the games in the folder, and `show` is told whether the figures are final.
pub(super) fn conclude(
    ending: Ending,
    (folder, players_are_known): (Option<&Path>, bool),
    played: &str,
    show: impl FnOnce(bool) -> Result<(), Error>,
) -> Result<(), Error> {
    let path = folder.unwrap_or(Path::new("")).display();
    match ending {
        Ending::Finished => show(true).map(|()| note(format_args!("saved in {path}"))),
        Ending::AlreadyFinished => {
            note(format_args!("{path} is already finished, so nothing was played; --force plays it again"));
            show(true)
        }
        _ => {
            // The reader of a pipe may have had the same Ctrl-C.
            let _ = show(false);
            let saved = folder.map(|_| format!("{played} are saved in {path}"));
            note(format_args!(
                "{}: {}\nto resume, run the same command again: {}",
                ending_in_words(ending),
                saved.as_deref().unwrap_or("no game was played"),
                same_command((!players_are_known).then_some("--same-players"))
            ));
            if ending == Ending::OutOfTime { Ok(()) } else { Err(Error::Interrupted) }
        }
    }
}
