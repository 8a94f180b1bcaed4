//! The tables and figures under one heading of the page.

use gunnery_experiments::{Interval, REPORT_PLOTS};

use crate::output::{Table, Value, printable};

#[derive(Default)]
pub(super) struct Section {
    pub(super) tables: Vec<Listing>,
    pub(super) figures: Vec<Figure>,
    /// Texts that keep their lines, each with its caption.
    pub(super) excerpts: Vec<(String, String)>,
}

pub(super) struct Listing {
    pub(super) caption: String,
    /// The header, and then each row.
    pub(super) lines: Vec<Vec<String>>,
    pub(super) numeric: Vec<bool>,
    pub(super) notes: Vec<String>,
}

/// A plot, and what stands under it.
pub struct Figure {
    /// Its kind, which is the name of its file in a report.
    pub name: &'static str,
    /// The picture, which stands alone.
    pub svg: String,
    /// How to read it.
    pub caption: String,
    /// What to type to see more.
    pub command: Option<String>,
}

impl Section {
    pub(super) fn table(&mut self, caption: &str, table: &Table) {
        let spell = |line: &[Value]| line.iter().map(|value| value.shown().into_owned()).collect();
        let lines: Vec<Vec<_>> = table.lines().map(spell).collect();
        let numeric = (0..lines[0].len()).map(|column| table.is_numeric(column)).collect();
        self.tables.push(Listing { caption: caption.to_owned(), lines, numeric, notes: Vec::new() });
    }

    /// A remark under the last table.
    pub(super) fn note(&mut self, note: &str) {
        self.tables.last_mut().expect("a note follows a table").notes.push(printable(note).into_owned());
    }

    pub(super) fn excerpt(&mut self, text: &str, caption: &str) {
        self.excerpts.push((text.to_owned(), caption.to_owned()));
    }

    pub(super) fn figure(&mut self, name: &'static str, svg: String, caption: &str) {
        debug_assert!(REPORT_PLOTS.contains(&name), "a later report must know its own files");
        self.figures.push(Figure { name, svg, caption: caption.to_owned(), command: None });
    }

    /// A command under the last figure.
    pub(super) fn command(&mut self, command: Option<String>) {
        self.figures.last_mut().expect("a command follows a figure").command = command;
    }
}

/// The low and the high end of an interval.
pub(super) fn ends(interval: Option<Interval>, decimals: usize) -> [Value; 2] {
    [interval.map(|both| both.low), interval.map(|both| both.high)].map(|end| Value::fixed(end, decimals))
}
