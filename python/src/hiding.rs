//! The calls behind `gunnery.equilibrium` and `gunnery.hide`, and the reading of a `prior`.

use gunnery::{EquilibriumProgress, EquilibriumSearch, Hide, Prior, Registry, read_prior, with_files};
use gunnery_experiments::{parse_count, parse_seed, parse_time};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    columns::{Column, columns},
    errors::exception,
    interrupt::{interruptible, watched},
    keywords::Keywords,
    review::LooseFindings,
    rules::PyRules,
};

/// A prior that has been read.
#[pyclass(name = "Prior", module = "gunnery._native", frozen)]
pub(crate) struct PyPrior {
    pub(crate) prior: Prior,
    /// What a user should hear of it.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl PyPrior {
    #[new]
    fn new(py: Python<'_>, name: String, rules: &PyRules) -> PyResult<Self> {
        let rules = rules.rules.clone();
        let (named, notes) = interruptible(py, move || read_prior(&name, &rules))?.map_err(exception)?;
        Ok(Self { prior: named.prior, notes })
    }
}

/// Returns the findings, and any exception that stopped the search. `progress` takes the games done and due, and
/// the bounds of a proof.
#[pyfunction]
pub(crate) fn equilibrium(
    py: Python<'_>,
    rules: &PyRules,
    keywords: &Bound<'_, PyDict>,
    progress: Py<PyAny>,
) -> PyResult<(LooseFindings, Option<PyErr>)> {
    let (usual, mut keywords) = (EquilibriumSearch::new(rules.rules.clone()), Keywords::of(keywords));
    let search = EquilibriumSearch {
        games: keywords.parse("games", parse_count)?.unwrap_or(usual.games),
        seed: keywords.parse("seed", parse_seed)?.unwrap_or(usual.seed),
        max_time: keywords.parse("max_time", parse_time)?,
        threads: keywords.parse("threads", str::parse)?,
        out: keywords.take("out")?,
        force: keywords.take("force")?.unwrap_or_default(),
        ..usual
    };
    let arguments = |now| match now {
        EquilibriumProgress::Playing(games) => (games, search.games, None),
        EquilibriumProgress::Proving(Some((lower, upper))) => {
            (0, 0, Some(format!("between {lower:.6} and {upper:.6}")))
        }
        _ => (0, 0, None),
    };
    let (found, stop) = watched(py, &progress, |watch| search.run(|now| watch(arguments(now))))?;
    let (text, tables) = (gunnery_cli::equilibrium_text(&found), &found.tables());
    Ok((LooseFindings::new(tables, text, found.caveats(), found.is_finished), stop))
}

/// The table of some fleets.
#[pyfunction]
pub(crate) fn hide(py: Python<'_>, rules: &PyRules, keywords: &Bound<'_, PyDict>) -> PyResult<Vec<Column>> {
    let (usual, mut keywords) = (Hide::new(rules.rules.clone()), Keywords::of(keywords));
    let hide = Hide {
        placement: keywords.take("placement")?.unwrap_or(usual.placement),
        count: keywords.parse("count", parse_count)?.unwrap_or(usual.count),
        seed: keywords.parse("seed", parse_seed)?,
        ..usual
    };
    let fleets = interruptible(py, move || hide.run(&with_files(Registry::new())))?.map_err(exception)?;
    Ok(columns(&Hide::table(&fleets)))
}
