//! What `gunnery.Result` is made from: tables as typed columns, files of rows, and notes.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use gunnery::{Error, Experiment, Results, RowFile, StudyResults, Table, Timing, Value, Verdict};
use gunnery_experiments::text::counted;
use pyo3::prelude::*;

/// A column's name, whether it holds numbers, and each value in its own spelling.
type Column = (String, bool, Vec<Option<String>>);

#[derive(Default, IntoPyObject)]
pub(crate) struct Findings {
    /// The text of `run.toml`.
    pub(crate) settings: String,
    /// Each table, by the name of its file.
    tables: Vec<(&'static str, Vec<Column>)>,
    /// The name and contents of each file of rows.
    pub(crate) rows: Vec<(&'static str, Vec<u8>)>,
    /// The limits of the figures.
    caveats: Vec<String>,
    /// What the command line says of the figures beside its tables.
    notes: Vec<String>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) is_finished: bool,
    pub(crate) is_out_of_time: bool,
}

impl Findings {
    pub(crate) fn of_experiment(results: &Results, timing: &Timing) -> Self {
        let tables = results.tables().into_iter().chain(timing.table().map(|table| ("timing.csv", table)));
        let clauses = results.estimate_notes().chain(results.weakness_notes());
        let caveats = results.caveats().into_iter().chain(clauses);
        let comparisons = results.comparisons().iter().map(|it| it.at_its_most_precise());
        let outlooks = comparisons.filter(|it| it.verdict == Verdict::Undecided).filter_map(|it| {
            let outlook = match it.within_margin {
                true => "any difference is within the margin".to_owned(),
                false => format!("about {} would decide it", counted(it.games_needed?, "game")),
            };
            Some(format!("{} against {} is undecided: {outlook}.", it.strategy, it.baseline))
        });
        Self::new(results.experiment(), tables, caveats, outlooks.collect())
    }

    pub(crate) fn of_study(results: &StudyResults) -> Self {
        let notes = results.conclusion().into_iter().collect();
        Self::new(&results.study().experiment, results.tables(), results.caveats(), notes)
    }

    fn new(
        experiment: &Experiment,
        tables: impl IntoIterator<Item = (&'static str, Table)>,
        caveats: impl IntoIterator<Item = String>,
        notes: Vec<String>,
    ) -> Self {
        let shard = experiment.shard.filter(|_| experiment.is_part());
        let partial = shard.map(|shard| format!("partial: these figures are only those of shard {shard}"));
        Self {
            tables: tables.into_iter().map(|(name, table)| (name, columns(&table))).collect(),
            caveats: partial.into_iter().chain(caveats).collect(),
            notes,
            ..Self::default()
        }
    }

    /// Those of a finished folder. Its rows are read now, since another call may rewrite them.
    pub(crate) fn of_folder(results: &Results, folder: &Path) -> Result<Self, Error> {
        let mut findings = Self::of_experiment(results, &Timing::read(folder));
        for file in RowFile::of(results.experiment()) {
            let path = folder.join(file.name());
            match fs::read(&path) {
                Ok(rows) => findings.rows.push((file.name(), rows)),
                // Large files of rows are often left out of a copy of a folder.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(Error::input(format!("cannot read {path:?}: {error}"))),
            }
        }
        Ok(findings)
    }
}

fn columns(table: &Table) -> Vec<Column> {
    let header = table.lines().next().unwrap_or_default();
    let column = |(at, name): (usize, &Value)| {
        let values = table.lines().skip(1).map(|row| row[at].plain().map(String::from));
        (name.plain().unwrap_or_default().to_owned(), table.is_numeric(at), values.collect())
    };
    header.iter().enumerate().map(column).collect()
}
