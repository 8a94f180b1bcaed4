//! Plays a command for a Python function, or opens a finished one.

use std::{path::PathBuf, time::Instant};

use gunnery::{
    Ending, Error, Experiment, Saved, SavedStudy, Session, StudyKind,
    embed::{AnyPlan, Flag, Prepared},
};
use gunnery_experiments::{input::parse_time, store::Manifest};
use pyo3::prelude::*;

use crate::{
    errors::{Exceptions, exception},
    executors::{CallingThread, Remote},
    findings::Findings,
    interrupt::{hearing_signals, interruptible_until},
    nesting::Nested,
    players::Roster,
    watcher::Watcher,
};

/// Plays a command. If an exception stopped it between games, that comes back beside the figures so far.
#[pyfunction]
pub(crate) fn play(
    py: Python<'_>,
    command: (String, Vec<String>, Vec<Flag>),
    roster: Roster<'_>,
    remote: Option<Py<PyAny>>,
    progress: Py<PyAny>,
) -> PyResult<(Findings, Option<PyErr>)> {
    let (_nested, exceptions, has_python) = (Nested::enter()?, Exceptions::default(), roster.has_python());
    let flag = |wanted: &str| command.2.iter().find(|(name, _)| name == wanted).map(|(_, value)| value);
    let has_folder = flag("out").is_some();
    // A time that cannot be read is refused with the other flags.
    let deadline = flag("max-time").and_then(|time| Instant::now().checked_add(parse_time(time).ok()?));
    let registry = roster.registry(&exceptions);
    let prepare = move || Prepared::new(&command.0, &command.1, &command.2, registry);
    let prepared = match interruptible_until(py, deadline, prepare) {
        Ok(Some(prepared)) => prepared.map_err(|error| exceptions.raise(py, error))?,
        stopped => {
            let mut nothing = Findings::default();
            nothing.is_out_of_time = stopped.is_ok();
            return Ok((nothing, stopped.err()));
        }
    };
    let (experiment, settings) = match &prepared.plan {
        AnyPlan::Experiment(plan) => (plan.experiment(), Manifest::write(plan.experiment())),
        AnyPlan::Study(plan) => (&plan.study().experiment, plan.manifest()),
    };
    let mut findings = Findings::default();
    if !prepared.is_dry_run() {
        let mut watcher = Watcher::new(progress, &exceptions, !has_folder);
        let played = hearing_signals(py, &exceptions, || {
            let session = Session::new().cancel(exceptions.cancel.clone()).watch(|event| watcher.see(event));
            let session = match remote {
                Some(remote) => session.executor(Remote { remote, exceptions: exceptions.clone() }),
                None if has_python && suits_one_thread(experiment) => {
                    session.executor(CallingThread::default())
                }
                None => session,
            };
            let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            conduct(time_left.into_iter().fold(prepared.apply(session), Session::max_time), &prepared.plan)
        })?;
        let ending;
        (findings, ending) = played.map_err(|error| exceptions.raise(py, error))?;
        if ending == Ending::AlreadyFinished {
            let note = "the folder is already finished, so nothing was played; force=True plays it again";
            watcher.see(gunnery::Event::Note(note));
        }
        findings.rows.extend(watcher.into_files());
    }
    findings.settings = settings;
    Ok((findings, exceptions.take_fatal()))
}

fn conduct(session: Session<'_>, plan: &AnyPlan) -> Result<(Findings, Ending), Error> {
    let is_final = |ending| matches!(ending, Ending::Finished | Ending::AlreadyFinished);
    let (mut findings, ending, folder) = match plan {
        AnyPlan::Experiment(plan) => {
            let it = session.play(plan)?;
            let findings = match it.folder.as_ref().filter(|_| is_final(it.ending)) {
                Some(folder) => Findings::of_folder(&it.results, folder)?,
                None => Findings::of_experiment(&it.results, &it.timing),
            };
            (findings, it.ending, it.folder)
        }
        AnyPlan::Study(plan) => {
            session.study(plan).map(|it| (Findings::of_study(&it.results), it.ending, it.folder))?
        }
    };
    (findings.is_finished, findings.is_out_of_time) = (is_final(ending), ending == Ending::OutOfTime);
    findings.folder = folder;
    Ok((findings, ending))
}

/// Bots gain from threads, and waiting for one must not keep the calling thread from hearing Ctrl-C.
fn suits_one_thread(experiment: &Experiment) -> bool {
    experiment.threads.is_none_or(|threads| threads == 1) && experiment.bots.is_empty()
}

/// The tables and notes of a finished folder.
#[pyfunction]
pub(crate) fn open_folder(py: Python<'_>, folder: PathBuf) -> PyResult<Findings> {
    let findings = py.detach(|| match StudyKind::in_folder(&folder) {
        Some(_) => SavedStudy::open(&folder).map(|saved| Findings::of_study(saved.results())),
        None => Saved::open(&folder).and_then(|saved| Findings::of_folder(&saved.results, &folder)),
    });
    let mut findings = findings.map_err(exception)?;
    (findings.is_finished, findings.folder) = (true, Some(folder));
    Ok(findings)
}
