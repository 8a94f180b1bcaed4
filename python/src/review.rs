//! The call behind `gunnery.review`.

use std::path::PathBuf;

use gunnery::{GamesSource, Review, Table};
use gunnery_experiments::{parse_count, parse_number, parse_seed};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    columns::{Column, columns},
    interrupt::watched,
    keywords::Keywords,
    rules::PyRules,
};

/// What the result of a command with no result folder is made from.
#[derive(IntoPyObject)]
pub(crate) struct LooseFindings {
    tables: Vec<(&'static str, Vec<Column>)>,
    /// What the command prints.
    text: String,
    caveats: Vec<String>,
    is_finished: bool,
}

impl LooseFindings {
    pub(crate) fn new(
        tables: &[(&'static str, Table)],
        text: String,
        caveats: Vec<String>,
        is_finished: bool,
    ) -> Self {
        Self {
            tables: tables.iter().map(|(name, table)| (*name, columns(table))).collect(),
            text,
            caveats,
            is_finished,
        }
    }
}

/// Returns the findings, and any exception that stopped the review. `progress` takes the volleys done and due.
#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    source: &Bound<'_, PyAny>,
    rules: Option<&PyRules>,
    keywords: &Bound<'_, PyDict>,
    progress: Py<PyAny>,
) -> PyResult<(LooseFindings, Option<PyErr>)> {
    let source = source
        .extract::<PathBuf>()
        .map(GamesSource::File)
        .or_else(|_| source.extract().map(GamesSource::Shots))?;
    let (usual, mut keywords) = (Review::of(source), Keywords::of(keywords));
    let review = Review {
        rules: rules.map(|rules| rules.rules.clone()),
        prior: keywords.take("prior")?,
        player: keywords.take("player")?,
        game: keywords.parse("game", parse_number)?,
        games: keywords.parse("games", parse_count)?,
        std_err: keywords.take("std_err")?.unwrap_or(usual.std_err),
        seed: keywords.parse("seed", parse_seed)?.unwrap_or(usual.seed),
        threads: keywords.parse("threads", str::parse)?,
        out: keywords.take("out")?,
        force: keywords.take("force")?.unwrap_or_default(),
        ..usual
    };
    let (reviewed, stop) = watched(py, &progress, |watch| {
        review.run(|now| watch((now.volleys as u64, now.total as u64, None)))
    })?;
    let text = gunnery_cli::review_text(&reviewed);
    Ok((LooseFindings::new(&reviewed.tables(), text, reviewed.caveats(), reviewed.is_finished()), stop))
}
