//! `Rules`.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use gunnery::{Fleet, Place, Rules, Sampler, embed};
use gunnery_experiments::input::{RulesFile, load_rules};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyDict, PyTuple, PyType},
};

use crate::{
    cells::read_fleet,
    errors::{exception, value_error},
    interrupt::interruptible,
    stream::PyStream,
};

/// A valid set of rules: a preset, a TOML file or a dict like one, with any of the rules flags over it.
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
    if let Ok(rules) = value.cast::<PyRules>() {
        Ok(rules.get().rules.clone())
    } else if value.is_instance_of::<PyDict>() {
        let json: String =
            value.py().import("gunnery._flags")?.call_method1("rules_json", (value,))?.extract()?;
        let table = serde_json::from_str(&json).map_err(value_error)?;
        serde_json::from_value(table).map(|RulesFile(rules)| rules).map_err(value_error)
    } else {
        let wrong =
            |_| PyTypeError::new_err("rules are a Rules, the name of a preset, a TOML file or a dict");
        load_rules(&value.extract::<PathBuf>().map_err(wrong)?.to_string_lossy()).map_err(exception)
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
    #[pyo3(signature = (rules=None, **flags))]
    fn new(
        py: Python<'_>,
        rules: Option<&Bound<'_, PyAny>>,
        flags: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let base = read_rules(rules)?;
        let Some(flags) = flags else { return Ok((&base).into()) };
        let flags: Vec<embed::Flag> =
            py.import("gunnery._flags")?.call_method1("spell", (flags,))?.extract()?;
        Ok((&embed::rules(base, &flags).map_err(exception)?).into())
    }

    /// The rules of Milton Bradley's game.
    #[staticmethod]
    fn classic() -> Self {
        (&Rules::classic()).into()
    }

    /// The preset with this name.
    #[staticmethod]
    fn preset(name: &str) -> PyResult<Self> {
        serde_json::from_value(name.into()).map(|RulesFile(rules)| (&rules).into()).map_err(value_error)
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
        toml::to_string(&RulesFile(self.rules.clone())).expect("rules have a form in TOML")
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
