//! Passes a session's events on to Python, and looks for Ctrl-C.

use std::{collections::BTreeMap, time::Instant};

use gunnery::{Event, Experiment, RowFile, StudyProgress};
use pyo3::prelude::*;

use crate::{errors::Exceptions, interrupt::POLL_INTERVAL};

pub(crate) struct Watcher {
    /// A `gunnery._progress.Progress`.
    progress: Py<PyAny>,
    exceptions: Exceptions,
    last_look: Instant,
    /// The files of rows that no folder keeps.
    rows: BTreeMap<RowFile, Vec<u8>>,
}

impl Watcher {
    /// It keeps the rows of an experiment that is `unsaved`.
    pub(crate) fn new(progress: Py<PyAny>, exceptions: &Exceptions, unsaved: Option<&Experiment>) -> Self {
        let headers = |it| RowFile::of(it).map(move |file| (file, file.header(it).into()));
        let rows = unsaved.into_iter().flat_map(headers).collect();
        Self { progress, exceptions: exceptions.clone(), last_look: Instant::now(), rows }
    }

    pub(crate) fn see(&mut self, event: Event<'_>) {
        // Taking the GIL can mean a wait, so it is not done after each short range.
        let is_due = self.last_look.elapsed() >= POLL_INTERVAL / 2;
        match event {
            Event::Note(note) => self.note(&note.worded(&self.exceptions.wording)),
            Event::Started(progress) => self.count(progress),
            Event::Progress(progress) if is_due || progress.games == progress.total => self.count(progress),
            Event::Rows(file, rows) => self.rows.get_mut(&file).into_iter().for_each(|all| all.extend(rows)),
            _ => {}
        }
    }

    pub(crate) fn note(&self, note: &str) {
        self.tell(|progress| progress.call_method1("note", (note,)).map(drop));
    }

    /// Each file of rows that it has kept.
    pub(crate) fn into_rows(self) -> BTreeMap<RowFile, Vec<u8>> {
        self.rows
    }

    fn count(&mut self, StudyProgress { games, total, best, .. }: StudyProgress<'_>) {
        self.tell(|progress| progress.call_method1("update", (games, total, best)).map(drop));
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
