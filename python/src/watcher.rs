//! Passes a session's events on to Python, and looks for Ctrl-C.

use std::{collections::BTreeMap, time::Instant};

use gunnery::{Event, RowFile};
use pyo3::prelude::*;

use crate::{errors::Exceptions, interrupt::POLL_INTERVAL};

pub(crate) struct Watcher {
    /// A `gunnery._progress.Progress`.
    progress: Py<PyAny>,
    exceptions: Exceptions,
    total: u64,
    last_look: Instant,
    /// The files of rows, unless a folder keeps them.
    rows: Option<BTreeMap<RowFile, Vec<u8>>>,
}

impl Watcher {
    pub(crate) fn new(progress: Py<PyAny>, exceptions: &Exceptions, keeps_rows: bool) -> Self {
        let rows = keeps_rows.then(BTreeMap::new);
        Self { progress, exceptions: exceptions.clone(), total: 0, last_look: Instant::now(), rows }
    }

    pub(crate) fn see(&mut self, event: Event<'_>) {
        // Taking the GIL can mean a wait, so it is not done after each short range.
        let is_due = self.last_look.elapsed() >= POLL_INTERVAL / 2;
        match event {
            Event::Note(note) => self.tell(|progress| progress.call_method1("note", (note,)).map(drop)),
            Event::Started(experiment, ledger) => {
                self.total = experiment.range().end - experiment.range().start;
                let headers = RowFile::of(experiment).map(|file| (file, file.header(experiment).into()));
                self.rows = self.rows.as_ref().map(|_| headers.collect());
                self.count(ledger.count(), None);
            }
            Event::Progress(ledger) if is_due || ledger.count() == self.total => {
                self.count(ledger.count(), None)
            }
            Event::Study(progress) if is_due || progress.games == progress.total => {
                self.total = progress.total;
                self.count(progress.games, progress.best.as_deref());
            }
            Event::Rows(file, rows) => {
                self.rows.iter_mut().for_each(|all| all.entry(file).or_default().extend(rows))
            }
            _ => {}
        }
    }

    /// The name and contents of each file of rows that it has kept.
    pub(crate) fn into_files(self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        self.rows.into_iter().flatten().map(|(file, rows)| (file.name(), rows))
    }

    fn count(&mut self, games: u64, best: Option<&str>) {
        self.tell(|progress| progress.call_method1("update", (games, self.total, best)).map(drop));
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
