//! What `gunnery.Result` is made from: tables as typed columns, files of rows, and notes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use gunnery::{
    Ending, Error, Options, Results, RowFile, SavedStudy, Study, StudyOutcome, StudyResults, Timing, Verdict,
};
use gunnery_experiments::{MANIFEST, Snapshot, counted};
use pyo3::prelude::*;

use crate::{
    columns::{Column, columns},
    wording::PythonWording,
};

type Best = (String, String, Vec<(String, String)>);

#[derive(Default, IntoPyObject)]
pub(crate) struct Findings {
    /// The text of `run.toml`.
    settings: String,
    /// Each table, by the name of its file.
    tables: Vec<(&'static str, Vec<Column>)>,
    /// The name and contents of each file of rows, which `read_rows` makes columns of once they are wanted.
    rows: Vec<(&'static str, Vec<u8>)>,
    /// The limits of the figures.
    caveats: Vec<String>,
    /// What the command line says of the figures beside its tables.
    notes: Vec<String>,
    /// What `drawings` draws from, unless no game was played.
    snapshot: Option<String>,
    /// What a tuning or a training found: the strategy's whole text, its name and its options.
    best: Option<Best>,
    folder: Option<PathBuf>,
    is_finished: bool,
    is_out_of_time: bool,
}

impl Findings {
    /// Those of a call whose time ran out before its players were ready.
    pub(crate) fn out_of_time() -> Self {
        Self { is_out_of_time: true, ..Self::default() }
    }

    /// Those of a study that is not played.
    pub(crate) fn of_settings(study: &Study) -> Self {
        Self { settings: study.to_toml(), ..Self::default() }
    }

    pub(crate) fn of_outcome(
        outcome: StudyOutcome,
        rows: Vec<(RowFile, Vec<u8>)>,
        wording: &PythonWording,
    ) -> Self {
        let faults = rows.iter().find(|(file, _)| *file == RowFile::Faults).map(|(_, text)| text.clone());
        let findings = Self::new(&outcome.results, &outcome.timing, rows, wording);
        Self {
            best: best(&outcome.results, outcome.folder.as_deref()),
            settings: outcome.results.study().to_toml(),
            folder: outcome.folder.clone(),
            is_out_of_time: outcome.ending == Ending::OutOfTime,
            snapshot: Some(Snapshot::of_outcome(outcome, &faults.unwrap_or_default()).to_json()),
            ..findings
        }
    }

    /// Those of a folder, with its settings as the version that played it wrote them.
    pub(crate) fn of_saved(saved: SavedStudy) -> Result<Self, Error> {
        let path = saved.path().join(MANIFEST);
        let settings = fs::read_to_string(&path)
            .map_err(|error| Error::input(format!("cannot read {path:?}: {error}")))?;
        let mut findings =
            Self::new(saved.results(), &saved.timing(), saved.row_files()?, &PythonWording::default());
        let corrected = |correction| format!("A figure has since been corrected: {correction}.");
        findings.notes.extend(saved.corrections().into_iter().map(corrected));
        Ok(Self {
            best: best(saved.results(), Some(saved.path())),
            settings: settings.trim_start_matches('\u{feff}').to_owned(),
            folder: Some(saved.path().to_owned()),
            snapshot: Some(Snapshot::from(saved).to_json()),
            ..findings
        })
    }

    fn new(
        results: &StudyResults,
        timing: &Timing,
        rows: Vec<(RowFile, Vec<u8>)>,
        wording: &PythonWording,
    ) -> Self {
        let (experiment, single) = (&results.study().experiment, results.single());
        let tables = results.tables().into_iter().chain(timing.table().map(|table| ("timing.csv", table)));
        let shard = experiment.shard.filter(|_| experiment.is_part());
        let partial = shard.map(|shard| format!("partial: these figures are only those of shard {shard}"));
        let caveats = results.caveats().into_iter().map(|caveat| caveat.worded(wording));
        let clauses = single.into_iter().flat_map(|it| it.estimate_notes().chain(it.weakness_notes()));
        let diagnosis = single.and_then(Results::analysis).into_iter().flat_map(|it| it.diagnosis());
        Self {
            tables: tables.map(|(name, table)| (name, columns(&table))).collect(),
            rows: rows.into_iter().map(|(file, rows)| (file.name(), rows)).collect(),
            caveats: partial.into_iter().chain(caveats).chain(clauses).collect(),
            notes: results
                .conclusion()
                .into_iter()
                .chain(diagnosis)
                .chain(single.into_iter().flat_map(outlooks))
                .collect(),
            is_finished: results.is_final(),
            ..Self::default()
        }
    }
}

/// The winner of a tuning, or the leader of one that is unfinished, or what a training hands back.
fn best(results: &StudyResults, folder: Option<&Path>) -> Option<Best> {
    let text = match results.findings() {
        gunnery::Findings::Tune(found) => {
            found.test.as_ref().map(|test| &test.strategy).or_else(|| Some(&found.leader()?.strategy))?
        }
        gunnery::Findings::Train(found) => {
            &format!("{}:weights={}", found.test.as_ref()?.baseline, folder?.display())
        }
        _ => return None,
    };
    let mut options = Options::parse(text).ok()?;
    Some((text.clone(), options.name().to_owned(), options.take_all()))
}

/// What would settle each undecided comparison.
fn outlooks(results: &Results) -> impl Iterator<Item = String> {
    let comparisons = results.comparisons().iter().map(|it| it.at_its_most_precise());
    comparisons.filter(|it| it.verdict == Verdict::Undecided).filter_map(|it| {
        let outlook = match it.within_margin {
            true => "any difference is within the margin".to_owned(),
            false => format!("about {} would decide it", counted(it.games_needed?, "game")),
        };
        Some(format!("{} against {} is undecided: {outlook}.", it.strategy, it.baseline))
    })
}
