//! Plays a command for a Python function, or opens a finished one.

use std::{collections::BTreeMap, path::PathBuf, time::Instant};

use gunnery::{Ending, Error, Experiment, RowFile, SavedStudy, Session, StudyOutcome};
use pyo3::prelude::*;

use crate::{
    call::Call,
    errors::{Exceptions, exception, value_error},
    executors::{CallingThread, Remote},
    findings::Findings,
    interrupt::{hearing_signals, interruptible_until},
    keywords::Keywords,
    nesting::Nested,
    players::Roster,
    watcher::Watcher,
};

/// Plays a command. If an exception stopped it between games, that comes back beside the figures so far.
#[pyfunction]
pub(crate) fn play<'py>(
    command: &str,
    keywords: BTreeMap<String, Bound<'py, PyAny>>,
    roster: Roster<'py>,
    remote: Option<Py<PyAny>>,
    progress: Py<PyAny>,
    relay: &Bound<'py, PyAny>,
) -> PyResult<(Findings, Option<PyErr>)> {
    let (py, _nested) = (relay.py(), Nested::enter()?);
    let Call { request, saving, max_time, is_dry_run } =
        Call::new(command.parse().map_err(value_error)?, Keywords::new(keywords))?;
    let (exceptions, has_python) = (Exceptions::new(roster.wording()), roster.has_python());
    let registry = roster.registry(&exceptions);

    // Setting the players up counts towards `max_time`.
    let deadline = max_time.map(|time| Instant::now() + time);
    let plan = match interruptible_until(py, deadline, move || request.plan(&registry)) {
        Ok(Some(plan)) => plan.map_err(|error| exceptions.raise(py, error))?,
        Ok(None) => return Ok((Findings::out_of_time(), None)),
        Err(stop) => return Ok((Findings::default(), Some(stop))),
    };
    if is_dry_run {
        return Ok((Findings::of_settings(plan.study()), None));
    }

    let experiment = &plan.study().experiment;
    let mut watcher = Watcher::new(progress, &exceptions, saving.out.is_none().then_some(experiment));
    let played = hearing_signals(relay, &exceptions, || {
        let session = saving.session().cancel(exceptions.cancel.clone()).watch(|event| watcher.see(event));
        let session = match remote {
            Some(remote) => session.executor(Remote { remote, exceptions: exceptions.clone() }),
            None if has_python && suits_one_thread(experiment) => session.executor(CallingThread::default()),
            None => session,
        };
        let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let outcome = time_left.into_iter().fold(session, Session::max_time).study(&plan)?;
        Ok((saved_rows(&outcome)?, outcome))
    })?;
    let (mut rows, outcome) = played.map_err(|error| exceptions.raise(py, error))?;
    if outcome.ending == Ending::AlreadyFinished {
        watcher.note("the folder is already finished, so nothing was played; force=True plays it again");
    }
    rows.extend(watcher.into_rows());
    Ok((Findings::of_outcome(outcome, rows, &exceptions.wording), exceptions.take_fatal()))
}

/// Bots gain from threads, and waiting for one must not keep the calling thread from hearing Ctrl-C.
fn suits_one_thread(experiment: &Experiment) -> bool {
    experiment.resources.threads.is_none_or(|threads| threads == 1) && experiment.bots.is_empty()
}

/// The rows of a finished folder. They are read at once, since another call may rewrite them.
fn saved_rows(StudyOutcome { results, folder, .. }: &StudyOutcome) -> Result<Vec<(RowFile, Vec<u8>)>, Error> {
    let has_rows = results.is_final() && RowFile::of(&results.study().experiment).next().is_some();
    match folder {
        Some(folder) if has_rows => SavedStudy::open_part(folder)?.row_files(),
        _ => Ok(Vec::new()),
    }
}

/// The tables and notes of a finished folder.
#[pyfunction]
pub(crate) fn open_folder(py: Python<'_>, folder: PathBuf) -> PyResult<Findings> {
    py.detach(|| Findings::of_saved(SavedStudy::open(folder)?)).map_err(exception)
}
