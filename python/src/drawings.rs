//! The report's pages, plots and tables, for a notebook. A result is given as the text of its snapshot.

use std::{collections::BTreeMap, path::Path};

use gunnery::{Bots, Error, Registry, parse_shots};
use gunnery_cli::notebook::{self, Figure, PaperColumn};
use gunnery_experiments::{MANIFEST, Replays, Snapshot, parse_number};
use pyo3::prelude::*;

use crate::{
    call::take_resources,
    errors::{Exceptions, exception, value_error},
    interrupt::hearing_signals,
    keywords::Keywords,
    nesting::Nested,
    players::Roster,
    rules::PyRules,
};

/// A figure's kind, its SVG, its caption and the command under it.
type FigureParts = (&'static str, String, String, Option<String>);

fn parts(Figure { name, svg, caption, command }: Figure) -> FigureParts {
    (name, svg, caption, command)
}

/// Each plot of a result's report.
#[pyfunction]
pub(crate) fn draw_plots(py: Python<'_>, snapshot: &str) -> PyResult<Vec<FigureParts>> {
    let figures = py.detach(|| notebook::figures(&Snapshot::from_json(snapshot)?)).map_err(exception)?;
    Ok(figures.into_iter().map(parts).collect())
}

/// A position, shaded by each cell's chance of holding `what`.
#[pyfunction]
pub(crate) fn draw_heatmap(
    rules: &PyRules,
    shots: Option<&str>,
    what: &str,
    chances: Vec<f64>,
) -> PyResult<FigureParts> {
    let history = shots.map(|text| parse_shots(text, &rules.rules)).transpose().map_err(value_error)?;
    Ok(parts(notebook::heatmap(&rules.rules, &history.unwrap_or_default(), what, &chances)))
}

/// The caption and the columns of a result's table for a paper.
#[pyfunction]
pub(crate) fn paper_table(py: Python<'_>, snapshot: &str) -> PyResult<(String, Vec<PaperColumn>)> {
    let table = py.detach(|| notebook::paper_table(&Snapshot::from_json(snapshot)?)).map_err(exception)?;
    Ok((table.caption, table.columns))
}

/// A result's report, as a page of HTML.
#[pyfunction]
pub(crate) fn draw_report(snapshot: &str, roster: Roster<'_>, relay: &Bound<'_, PyAny>) -> PyResult<String> {
    with_players(snapshot, roster, relay, notebook::report)
}

/// A page that steps through a game. The keywords are `game`, `allow_bots` and the bots' time limits.
#[pyfunction]
pub(crate) fn draw_replay<'py>(
    snapshot: &str,
    names: Vec<String>,
    keywords: BTreeMap<String, Bound<'py, PyAny>>,
    roster: Roster<'py>,
    relay: &Bound<'py, PyAny>,
) -> PyResult<String> {
    let mut keywords = Keywords::new(keywords);
    let game = keywords.parse("game", parse_number)?.unwrap_or_default();
    let allow_bots: bool = keywords.take("allow_bots")?.unwrap_or_default();
    let resources = take_resources(&mut keywords)?;
    with_players(snapshot, roster, relay, |snapshot, registry| {
        let replays = Replays::of(&snapshot.results)?;
        let distrusted =
            (!allow_bots).then(|| snapshot.folder.as_deref().unwrap_or(Path::new("")).join(MANIFEST));
        notebook::replay(&replays, game, &names, registry, |players| {
            replays.plan(players, Bots::default(), distrusted.as_deref(), resources.clone(), registry)
        })
    })
}

/// Draws a page for which a result's own players may have to play, until Ctrl-C.
fn with_players(
    snapshot: &str,
    roster: Roster<'_>,
    relay: &Bound<'_, PyAny>,
    draw: impl FnOnce(&Snapshot, &Registry) -> Result<String, Error> + Send,
) -> PyResult<String> {
    let (_nested, exceptions) = (Nested::enter()?, Exceptions::new(roster.wording()));
    let registry = roster.registry(&exceptions);
    let work = || exceptions.cancel.scope(|| draw(&Snapshot::from_json(snapshot)?, &registry));
    let page =
        hearing_signals(relay, &exceptions, work)?.map_err(|error| exceptions.raise(relay.py(), error))?;
    exceptions.take_fatal().map_or(Ok(page), Err)
}
