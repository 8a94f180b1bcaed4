//! The call behind `gunnery.review`.

use std::path::PathBuf;

use gunnery::{GamesSource, Review};
use gunnery_experiments::{parse_count, parse_number, parse_seed};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    columns::{Column, columns},
    errors::exception,
    keywords::Keywords,
    rules::PyRules,
};

/// What `gunnery.Review` is made from.
#[derive(IntoPyObject)]
pub(crate) struct ReviewFindings {
    tables: Vec<(&'static str, Vec<Column>)>,
    /// What the command prints.
    text: String,
    caveats: Vec<String>,
    is_finished: bool,
}

/// Returns the findings, and any exception that stopped the review. `progress` takes the volleys done and due.
#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    source: &Bound<'_, PyAny>,
    rules: Option<&PyRules>,
    keywords: &Bound<'_, PyDict>,
    progress: Py<PyAny>,
) -> PyResult<(ReviewFindings, Option<PyErr>)> {
    let source = source
        .extract::<PathBuf>()
        .map(GamesSource::File)
        .or_else(|_| source.extract().map(GamesSource::Shots))?;
    let (usual, mut keywords) =
        (Review::of(source), Keywords::new(keywords.iter().map(|(key, value)| (key.to_string(), value))));
    let review = Review {
        rules: rules.map(|rules| rules.rules.clone()),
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
    let mut stop = None;
    let reviewed = py.detach(|| {
        review.run(|now| {
            let tell = |py: Python<'_>| {
                py.check_signals().and_then(|()| progress.call1(py, (now.volleys, now.total)))
            };
            stop = stop.take().or_else(|| Python::attach(tell).err());
            stop.is_none()
        })
    });
    let reviewed = reviewed.map_err(exception)?;
    let tables = reviewed.tables().iter().map(|(name, table)| (*name, columns(table))).collect();
    let (text, caveats) = (gunnery_cli::review_text(&reviewed), reviewed.caveats());
    Ok((ReviewFindings { tables, text, caveats, is_finished: reviewed.is_finished() }, stop))
}
