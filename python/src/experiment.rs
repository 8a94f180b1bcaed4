//! Plays a command for a Python function, and hands back its tables as the text of their CSV files.

use std::{collections::BTreeMap, ffi::OsString, path::PathBuf, time::Instant};

use gunnery::{
    Ending, Error, Event, Experiment, RowFile, Saved, Session, SessionOutcome,
    embed::{self, Flag, Prepared},
};
use gunnery_experiments::store::Manifest;
use pyo3::prelude::*;

use crate::{
    errors::{Exceptions, exception},
    executors::{CallingThread, Remote},
    interrupt::{POLL_INTERVAL, interruptible},
    players::Roster,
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

/// Passes a session's events on to a `gunnery._progress.Progress`, and looks for Ctrl-C.
struct Watcher<'a> {
    progress: &'a Py<PyAny>,
    exceptions: &'a Exceptions,
    total: u64,
    last_look: Instant,
    /// The files of rows, where no folder keeps them.
    rows: Option<BTreeMap<RowFile, Vec<u8>>>,
}

impl Watcher<'_> {
    fn see(&mut self, event: Event<'_>) {
        match event {
            Event::Note(note) => self.tell(|progress| progress.call_method1("note", (note,)).map(drop)),
            Event::Started(experiment, ledger) => {
                self.total = experiment.range().end - experiment.range().start;
                let headers = RowFile::of(experiment).map(|file| (file, file.header(experiment).into()));
                self.rows = self.rows.as_ref().map(|_| headers.collect());
                self.count(ledger.count());
            }
            Event::Progress(ledger)
                if self.last_look.elapsed() >= POLL_INTERVAL / 2 || ledger.count() == self.total =>
            {
                self.count(ledger.count());
            }
            Event::Rows(file, rows) => {
                self.rows.iter_mut().for_each(|all| all.entry(file).or_default().extend(rows))
            }
            _ => {}
        }
    }

    fn count(&mut self, games: u64) {
        self.tell(|progress| progress.call_method1("update", (games, self.total)).map(drop));
        self.last_look = Instant::now();
    }

    fn tell(&self, tell: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<()>) {
        if let Err(exception) =
            Python::attach(|py| py.check_signals().and_then(|()| tell(self.progress.bind(py))))
        {
            self.exceptions.stop_with(exception);
        }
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
    let prepared = prepared.map_err(exception)?;
    let experiment = prepared.plan.experiment();
    let settings = Manifest::write(experiment);
    if prepared.is_dry_run() {
        return Ok((Played { settings, ..Played::default() }, None));
    }
    let rows = (!has_folder).then(BTreeMap::new);
    let mut watcher =
        Watcher { progress: &progress, exceptions: &exceptions, total: 0, last_look: Instant::now(), rows };
    let outcome = py.detach(|| {
        let session = Session::new().cancel(exceptions.cancel.clone()).watch(|event| watcher.see(event));
        let session = match remote {
            Some(remote) => session.executor(Remote { remote, exceptions: exceptions.clone() }),
            None if has_python && suits_one_thread(experiment) => session.executor(CallingThread::default()),
            None => session,
        };
        prepared.apply(session).play(&prepared.plan)
    });
    let SessionOutcome { ending, results, folder, .. } =
        outcome.map_err(|error| exceptions.raise(py, error))?;
    let tables = results.tables().into_iter().map(|(name, table)| (name, table.csv().into_bytes()));
    let rows = watcher.rows.into_iter().flatten().map(|(file, rows)| (file.name(), rows));
    let played = Played {
        settings,
        tables: tables.chain(rows).collect(),
        caveats: results.caveats(),
        folder,
        is_finished: matches!(ending, Ending::Finished | Ending::AlreadyFinished),
    };
    Ok((played, exceptions.take_fatal()))
}

/// Bots gain from threads, and waiting for one must not keep the calling thread from hearing Ctrl-C.
fn suits_one_thread(experiment: &Experiment) -> bool {
    experiment.threads.is_none_or(|threads| threads == 1) && experiment.bots.is_empty()
}

/// Checks that a folder holds a finished result, and returns its settings and its caveats.
#[pyfunction]
pub(crate) fn check_folder(py: Python<'_>, folder: PathBuf) -> PyResult<(String, Vec<String>)> {
    let saved = py.detach(|| Saved::open(folder)).map_err(exception)?;
    Ok((Manifest::write(saved.experiment()), saved.results.caveats()))
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
pub(crate) fn command_line(
    py: Python<'_>,
    program: &str,
    arguments: Vec<OsString>,
    roster: Roster<'_>,
) -> PyResult<u8> {
    let exceptions = Exceptions::default();
    let registry = roster.registry(&exceptions);
    let result = py.detach(|| embed::execute(program, arguments, registry));
    if let Some(exception) = exceptions.take_fatal() {
        return Err(exception);
    }
    match result {
        Ok(()) | Err(Error::ClosedPipe) => Ok(0),
        Err(Error::Interrupted) => Ok(130),
        Err(error) => {
            exceptions.behind(&error.to_string()).flatten().inspect(|cause| cause.display(py));
            py.import("sys")?.getattr("stderr")?.call_method1("write", (format!("error: {error}\n"),))?;
            Ok(if matches!(error, Error::BadInput(_)) { 2 } else { 1 })
        }
    }
}
