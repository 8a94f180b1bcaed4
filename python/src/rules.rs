//! `Rules`.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, OnceLock},
};

use gunnery::{Fleet, Place, Rules, RulesSource, Sampler, Settings, suggest};
use pyo3::{
    prelude::*,
    types::{PyTuple, PyType},
};

use crate::{
    cells::read_fleet,
    errors::{exception, value_error},
    interrupt::interruptible,
    keywords::Keywords,
    stream::PyStream,
};

/// A valid set of rules: a preset, a TOML file or a dict like one, with any changes to it.
#[pyclass(name = "Rules", module = "gunnery", frozen)]
#[derive(Clone)]
pub(crate) struct PyRules {
    pub(crate) rules: Rules,
    /// Clones share it, since it can take seconds to build.
    sampler: Arc<OnceLock<Result<Arc<Sampler>, String>>>,
}

impl From<&Rules> for PyRules {
    fn from(rules: &Rules) -> Self {
        Self { rules: rules.clone(), sampler: Arc::default() }
    }
}

/// Reads whatever can stand for rules. `None` is `classic`.
pub(crate) fn read_rules(value: Option<&Bound<'_, PyAny>>) -> PyResult<Rules> {
    let Some(value) = value else { return Ok(Rules::classic()) };
    match value.cast::<PyRules>() {
        Ok(rules) => Ok(rules.get().rules.clone()),
        Err(_) => {
            Keywords::new([("rules".to_owned(), value.clone())]).into_settings()?.rules().map_err(exception)
        }
    }
}

/// The distinct lengths of the ships, in the order of the fleet.
pub(crate) fn lengths<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyTuple>> {
    let mut lengths = Vec::new();
    for kind in rules.kinds() {
        if !lengths.contains(&kind.length()) {
            lengths.push(kind.length());
        }
    }
    PyTuple::new(py, lengths)
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (rules=None, *, board=None, fleet=None, touching=None, answers=None, turns=None))]
    fn new<'py>(
        rules: Option<Bound<'py, PyAny>>,
        board: Option<Bound<'py, PyAny>>,
        fleet: Option<Bound<'py, PyAny>>,
        touching: Option<Bound<'py, PyAny>>,
        answers: Option<Bound<'py, PyAny>>,
        turns: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let changes = [
            ("board", board),
            ("fleet", fleet),
            ("touching", touching),
            ("answers", answers),
            ("turns", turns),
        ];
        let changes = Keywords::new(changes.into_iter().filter_map(|(key, it)| Some((key.to_owned(), it?))));
        let rules = Some(RulesSource::Given(read_rules(rules.as_ref())?));
        Ok((&Settings { rules, ..changes.into_settings()? }.rules().map_err(exception)?).into())
    }

    /// The rules of Milton Bradley's game.
    #[staticmethod]
    fn classic() -> Self {
        (&Rules::classic()).into()
    }

    /// The preset with this name.
    #[staticmethod]
    fn preset(name: &str) -> PyResult<Self> {
        let advice = || suggest(name, Rules::PRESETS.iter().copied());
        let rules =
            Rules::preset(name).ok_or_else(|| value_error(format!("unknown preset {name:?}: {}", advice())));
        Ok((&rules?).into())
    }

    /// The label in tables and files.
    #[getter]
    fn name(&self) -> &str {
        self.rules.name()
    }

    /// The rows and the columns.
    #[getter]
    fn board(&self) -> (usize, usize) {
        (self.rows(), self.columns())
    }

    #[getter]
    fn rows(&self) -> usize {
        self.rules.board().rows()
    }

    #[getter]
    fn columns(&self) -> usize {
        self.rules.board().columns()
    }

    /// The name and length of each ship, in order.
    #[getter]
    fn ships(&self) -> Vec<(&str, usize)> {
        self.rules.ships().iter().map(|&kind| (self.rules.ship_name(kind), kind.length())).collect()
    }

    /// The length of each ship, in order.
    #[getter]
    fn fleet(&self) -> Vec<usize> {
        self.rules.ships().iter().map(|kind| kind.length()).collect()
    }

    /// Each name of a ship once, in order.
    #[getter]
    fn kinds(&self) -> Vec<&str> {
        self.rules.kinds().iter().map(|&kind| self.rules.ship_name(kind)).collect()
    }

    /// The cells that a fleet covers.
    #[getter]
    fn ship_cells(&self) -> usize {
        self.rules.ship_cells()
    }

    #[getter]
    fn touching(&self) -> &'static str {
        self.rules.touching().name()
    }

    #[getter]
    fn answers(&self) -> &'static str {
        self.rules.answers().name()
    }

    #[getter]
    fn turns(&self) -> &'static str {
        self.rules.turns().name()
    }

    /// The places left to the next ship of a fleet whose first ships lie in these places.
    #[pyo3(signature = (placed=Vec::new()), text_signature = "($self, placed=())")]
    fn next_places(&self, placed: Vec<String>) -> PyResult<Vec<String>> {
        let placed: Vec<Place> =
            placed.iter().map(|it| it.parse()).collect::<Result<_, _>>().map_err(value_error)?;
        let Some(kind) = self.rules.ships().get(placed.len()) else { return Ok(Vec::new()) };
        let places = self.rules.board().places(kind.length());
        let legal = places.filter(|&place| Fleet::check_next(&placed, place, &self.rules).is_ok());
        Ok(legal.map(|place| place.to_string()).collect())
    }

    /// Whether these rules allow a fleet.
    fn is_legal(&self, fleet: &Bound<'_, PyAny>) -> bool {
        read_fleet(fleet, &self.rules).is_ok()
    }

    /// A fleet drawn uniformly from all the legal ones.
    fn random_fleet(&self, py: Python<'_>, stream: &PyStream) -> PyResult<String> {
        let sampler = match self.sampler.get() {
            Some(sampler) => sampler,
            None => {
                let rules = self.rules.clone();
                let built = interruptible(py, move || Sampler::new(&rules))?;
                self.sampler.get_or_init(|| built.map(Arc::new).map_err(|error| error.to_string()))
            }
        };
        let sampler = sampler.as_ref().map_err(value_error)?;
        if sampler.is_roomy() {
            return Ok(stream.draw(|stream| sampler.sample(0, stream)).to_string());
        }
        let (sampler, mut copy) = (Arc::clone(sampler), stream.draw(|stream| stream.clone()));
        let (fleet, drawn) = interruptible(py, move || (sampler.try_sample(0, &mut copy), copy))?;
        stream.draw(|stream| *stream = drawn);
        Ok(fleet.map_err(value_error)?.to_string())
    }

    /// The text of a rules file.
    fn to_toml(&self) -> String {
        toml::to_string(&RulesSource::Given(self.rules.clone())).expect("rules have a form in TOML")
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.rules == other.rules
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.rules.name(), self.rules.board(), self.rules.ships()).hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        format!(
            "<Rules {}: board {}, fleet {:?}, touching {}, answers {}, turns {}>",
            self.name(),
            self.rules.board(),
            self.fleet(),
            self.touching(),
            self.answers(),
            self.turns()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyAny>,))> {
        Ok((py.get_type::<Self>(), (py.import("tomllib")?.call_method1("loads", (self.to_toml(),))?,)))
    }
}
