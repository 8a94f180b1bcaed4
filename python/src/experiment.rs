//! Plays a command for a Python function, and hands back its tables as the text of their CSV files.

use std::path::PathBuf;

use gunnery::{
    Ending, Error, Experiment, Saved, SavedStudy, Session, StudyKind, Table,
    embed::{AnyPlan, Flag, Prepared},
};
use gunnery_experiments::store::Manifest;
use pyo3::prelude::*;

use crate::{
    errors::{Exceptions, exception},
    executors::{CallingThread, Remote},
    interrupt::interruptible,
    players::Roster,
    watcher::Watcher,
};

/// What `gunnery.Result` is made from.
#[derive(Default, IntoPyObject)]
pub(crate) struct Played {
    /// The text of `run.toml`.
    settings: String,
    /// Each CSV file's name and contents, starting with the main table.
    tables: Vec<(&'static str, Vec<u8>)>,
    caveats: Vec<String>,
    folder: Option<PathBuf>,
    is_finished: bool,
}

impl Played {
    fn new(
        ending: Ending,
        tables: Vec<(&'static str, Table)>,
        caveats: Vec<String>,
        folder: Option<PathBuf>,
    ) -> Self {
        let tables = tables.into_iter().map(|(name, table)| (name, table.csv().into_bytes())).collect();
        let is_finished = matches!(ending, Ending::Finished | Ending::AlreadyFinished);
        Self { settings: String::new(), tables, caveats, folder, is_finished }
    }
}

/// Plays a command. If an exception stopped it between games, that comes back beside the figures so far.
#[pyfunction]
pub(crate) fn play(
    py: Python<'_>,
    command: (String, Vec<String>, Vec<Flag>),
    roster: Roster<'_>,
    remote: Option<Py<PyAny>>,
    progress: Py<PyAny>,
) -> PyResult<(Played, Option<PyErr>)> {
    let (exceptions, has_python) = (Exceptions::default(), roster.has_python());
    let has_folder = command.2.iter().any(|(name, _)| name == "out");
    let registry = roster.registry(&exceptions);
    let prepared = interruptible(py, move |_| Prepared::new(&command.0, &command.1, &command.2, registry))?;
    let prepared = prepared.map_err(|error| exceptions.raise(py, error))?;
    let (experiment, settings) = match &prepared.plan {
        AnyPlan::Experiment(plan) => (plan.experiment(), Manifest::write(plan.experiment())),
        AnyPlan::Study(plan) => (&plan.study().experiment, plan.manifest()),
    };
    if prepared.is_dry_run() {
        return Ok((Played { settings, ..Played::default() }, None));
    }
    let mut watcher = Watcher::new(progress, &exceptions, !has_folder);
    let played = py.detach(|| {
        let session = Session::new().cancel(exceptions.cancel.clone()).watch(|event| watcher.see(event));
        let session = match remote {
            Some(remote) => session.executor(Remote { remote, exceptions: exceptions.clone() }),
            None if has_python && suits_one_thread(experiment) => session.executor(CallingThread::default()),
            None => session,
        };
        conduct(prepared.apply(session), &prepared.plan)
    });
    let mut played = played.map_err(|error| exceptions.raise(py, error))?;
    played.tables.extend(watcher.into_files());
    Ok((Played { settings, ..played }, exceptions.take_fatal()))
}

fn conduct(session: Session<'_>, plan: &AnyPlan) -> Result<Played, Error> {
    match plan {
        AnyPlan::Experiment(plan) => session.play(plan).map(|it| {
            let timing = it.timing.table().map(|table| ("timing.csv", table));
            let tables = it.results.tables().into_iter().chain(timing).collect();
            Played::new(it.ending, tables, it.results.caveats(), it.folder)
        }),
        AnyPlan::Study(plan) => session
            .study(plan)
            .map(|it| Played::new(it.ending, it.results.tables(), it.results.caveats(), it.folder)),
    }
}

/// Bots gain from threads, and waiting for one must not keep the calling thread from hearing Ctrl-C.
fn suits_one_thread(experiment: &Experiment) -> bool {
    experiment.threads.is_none_or(|threads| threads == 1) && experiment.bots.is_empty()
}

/// Checks that a folder holds a finished result, and returns its caveats.
#[pyfunction]
pub(crate) fn check_folder(py: Python<'_>, folder: PathBuf) -> PyResult<Vec<String>> {
    let caveats = py.detach(|| match StudyKind::in_folder(&folder) {
        Some(_) => SavedStudy::open(&folder).map(|saved| saved.results().caveats()),
        None => Saved::open(&folder).map(|saved| saved.results.caveats()),
    });
    caveats.map_err(exception)
}
