//! Takes a plan through its folder: resumes it, plays it behind a progress bar, saves it and prints it.

mod progress;
mod show;

use std::{
    env,
    path::Path,
    time::{Duration, Instant},
};

pub(super) use progress::Progress;
pub(super) use show::show;

use super::args::experiment::OutputArgs;
use crate::{
    Error,
    experiment::{Crew, Experiment, Halt, Ledger, Plan, Results, SpotCheck, shell_line},
    interrupt,
    output::{Format, counted, grouped, note, print},
    store::{self, Folder, Journal, MANIFEST, Manifest},
};

/// How long saved games are played again before they are built on.
const SPOT_CHECK: Duration = Duration::from_millis(20);

pub(super) fn conduct(plan: &Plan, output: &OutputArgs) -> Result<(), Error> {
    let experiment = &plan.experiment;
    if output.dry_run {
        return print(Manifest::write(experiment));
    }
    let path = output.out.clone().unwrap_or_else(|| store::default_path(experiment));
    let (folder, saved) = Folder::claim(&path, experiment, output.force)?;
    let explain = |halt| explain(halt, experiment, &path);
    let saved = match saved {
        Some(ledger) if is_sound(&ledger, plan, &path, output.force).map_err(explain)? => Some(ledger),
        _ => None,
    };
    if let Some(ledger) = saved.as_ref().filter(|ledger| folder.is_finished(experiment, ledger)) {
        let results = Results::new(experiment, ledger);
        folder.publish(ledger, &results)?;
        note(format_args!(
            "{} is already finished, so nothing was played; --force plays it again",
            path.display()
        ));
        return show(&results, output.format);
    }

    interrupt::catch();
    let mut ledger = saved.unwrap_or_else(|| Ledger::new(experiment));
    let mut crew = Crew::start(plan, ledger.reopen(experiment)).map_err(explain)?;
    let mut journal = Journal::open(folder, experiment, &ledger)?;
    if ledger.count() > 0 {
        note(format_args!("resuming {} after {}", path.display(), counted(ledger.count(), "game")));
    }
    match play(&mut crew, &mut ledger, &mut journal, experiment, output.checkpoint_every) {
        Ok(()) => {
            let results = Results::new(experiment, &ledger);
            journal.close(&ledger, &results)?;
            drop(crew);
            show(&results, output.format)?;
            note(format_args!("saved in {}", path.display()));
            Ok(())
        }
        Err(Halt::Error(Error::Interrupted)) => {
            journal.save(&ledger)?;
            take_leave(experiment, &ledger, &path, output.format);
            Err(Error::Interrupted)
        }
        Err(halt @ Halt::Foul(_)) => journal.save(&ledger).and(Err(explain(halt))),
        // A write has failed, so the ledger may count rows that are not on the disk.
        Err(Halt::Error(error)) => Err(error),
    }
}

/// Whether to keep saved games. The settings match, but the players behind the names may have been changed since.
fn is_sound(ledger: &Ledger, plan: &Plan, path: &Path, force: bool) -> Result<bool, Halt> {
    let (is_finished, has_bots) = (ledger.is_finished(&plan.experiment), !plan.experiment.bots.is_empty());
    if is_finished && (force || has_bots) || ledger.count() == 0 {
        return Ok(!force);
    }
    let SpotCheck::Differs(game) = ledger.spot_check(plan, SPOT_CHECK)? else { return Ok(true) };
    let change = format!("the players no longer play game {game} as they did in {path:?}");
    match (force, has_bots) {
        (true, _) => Ok(false),
        (false, false) => Err(Folder::refusal(change).into()),
        (false, true) => {
            // A bot that ignores its seed never repeats a game, and may still be resumed.
            note(format_args!("warning: {change}; if a bot was changed, pass --force to start afresh"));
            Ok(true)
        }
    }
}

fn play(
    crew: &mut Crew,
    ledger: &mut Ledger,
    journal: &mut Journal,
    experiment: &Experiment,
    checkpoint_every: Duration,
) -> Result<(), Halt> {
    let progress = Progress::new(experiment, ledger);
    let (mut saved_at, mut saved_games) = (Instant::now(), ledger.count());
    crew.play(ledger, |ledger, rows| {
        journal.append(rows)?;
        progress.update(ledger);
        if saved_at.elapsed() >= checkpoint_every && ledger.count() > saved_games {
            journal.save(ledger)?;
            (saved_at, saved_games) = (Instant::now(), ledger.count());
        }
        Ok(())
    })
}

/// Says where an interrupted experiment stands, and how to go on.
fn take_leave(experiment: &Experiment, ledger: &Ledger, path: &Path, format: Format) {
    // Only the table can carry the label "partial".
    if format == Format::Table && ledger.count() > 0 {
        let _ = show::show_partial(&Results::new(experiment, ledger));
    }
    let (games, typed) = (experiment.range(), env::args_os().skip(1));
    let words = typed.map(|word| word.to_string_lossy().into_owned());
    note(format_args!(
        "interrupted: {} of {} are saved in {}\nto resume, run the same command again: {}",
        grouped(ledger.count()),
        counted(games.end - games.start, "game"),
        path.display(),
        shell_line([program()].into_iter().chain(words)),
    ));
}

/// The error for a halt; that for a fault gives the command that shows it.
pub(super) fn explain(halt: Halt, experiment: &Experiment, folder: &Path) -> Error {
    match halt {
        Halt::Foul(foul) => Error::failed(experiment.explain(&foul, &program(), &folder.join(MANIFEST))),
        Halt::Error(error) => error,
    }
}

/// How to call this program again. One with strategies of its own has another name, and is seldom installed.
fn program() -> String {
    let typed = env::args_os().next().filter(|typed| !Path::new(typed).ends_with("gunnery"));
    typed.map_or_else(|| "gunnery".to_owned(), |typed| typed.to_string_lossy().into_owned())
}
