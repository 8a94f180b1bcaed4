//! `Rules`.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, OnceLock},
};

use gunnery::{Fleet, Kind, Place, Rules, RulesSource, Sampler, Settings, Wrecks, suggest};
use gunnery_experiments::Blocked;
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

/// A ship as `fleet=` takes it.
#[derive(IntoPyObject)]
enum PyShape {
    Length(usize),
    Drawing(String),
}

impl PyShape {
    fn of(rules: &Rules, kind: Kind) -> Self {
        if kind.is_line() {
            Self::Length(kind.length())
        } else {
            Self::Drawing(rules.shape(kind).to_string())
        }
    }
}

/// The ships' distinct numbers of cells, in the order of the fleet.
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
    #[pyo3(signature = (
        rules=None, *, board=None, fleet=None, touching=None, answers=None, turns=None,
        flips=None, blocked=None, wrecks=None, salvo_size=None, equal_turns=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new<'py>(
        rules: Option<Bound<'py, PyAny>>,
        board: Option<Bound<'py, PyAny>>,
        fleet: Option<Bound<'py, PyAny>>,
        touching: Option<Bound<'py, PyAny>>,
        answers: Option<Bound<'py, PyAny>>,
        turns: Option<Bound<'py, PyAny>>,
        flips: Option<Bound<'py, PyAny>>,
        blocked: Option<Bound<'py, PyAny>>,
        wrecks: Option<Bound<'py, PyAny>>,
        salvo_size: Option<Bound<'py, PyAny>>,
        equal_turns: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let changes = [
            ("board", board),
            ("fleet", fleet),
            ("touching", touching),
            ("answers", answers),
            ("turns", turns),
            ("flips", flips),
            ("blocked", blocked),
            ("wrecks", wrecks),
            ("salvo_size", salvo_size),
            ("equal_turns", equal_turns),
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

    /// The name of each ship, in order, with its length or else its drawing.
    #[getter]
    fn ships(&self) -> Vec<(&str, PyShape)> {
        self.rules.ships().iter().map(|&kind| self.rules.ship_name(kind)).zip(self.fleet()).collect()
    }

    /// The same without the names.
    #[getter]
    fn fleet(&self) -> Vec<PyShape> {
        self.rules.ships().iter().map(|&kind| PyShape::of(&self.rules, kind)).collect()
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

    /// The cells that are not blocked.
    #[getter]
    fn open_cells(&self) -> usize {
        self.rules.open_cells()
    }

    /// Whether some ship has a head.
    #[getter]
    fn has_heads(&self) -> bool {
        self.rules.has_heads()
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

    /// Whether ships may be mirrored.
    #[getter]
    fn flips(&self) -> bool {
        self.rules.flips()
    }

    /// The cells that hold no ship and cannot be fired at, row by row.
    #[getter]
    fn blocked(&self) -> Vec<String> {
        self.rules.blocked().iter().map(ToString::to_string).collect()
    }

    #[getter]
    fn wrecks(&self) -> &'static str {
        self.rules.wrecks().name()
    }

    /// The shots in every Salvo volley, unless there is one for each ship afloat.
    #[getter]
    fn salvo_size(&self) -> Option<usize> {
        self.rules.salvo_size()
    }

    /// Whether the second mover of a duel finishes each round.
    #[getter]
    fn equal_turns(&self) -> bool {
        self.rules.equal_turns()
    }

    /// The places left to the next ship of a fleet whose first ships lie in these places.
    #[pyo3(signature = (placed=Vec::new()), text_signature = "($self, placed=())")]
    fn next_places(&self, placed: Vec<String>) -> PyResult<Vec<String>> {
        let rules = &self.rules;
        let has_head =
            |ship: usize| rules.ships().get(ship).is_some_and(|&kind| rules.shape(kind).has_head());
        let placed = placed.iter().enumerate().map(|(ship, text)| Place::parse(text, has_head(ship)));
        let placed: Vec<Place> = placed.collect::<Result<_, _>>().map_err(value_error)?;
        let Some(&kind) = rules.ships().get(placed.len()) else { return Ok(Vec::new()) };
        let legal =
            rules.places(kind).iter().filter(|&&place| Fleet::check_next(&placed, place, rules).is_ok());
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
        let game = sampler.loose_game();
        if sampler.draws_loose_games_quickly() {
            return Ok(stream.draw(|stream| sampler.sample(game, stream)).to_string());
        }
        let (sampler, mut copy) = (Arc::clone(sampler), stream.draw(|stream| stream.clone()));
        let (fleet, drawn) = interruptible(py, move || (sampler.try_sample(game, &mut copy), copy))?;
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

    /// It leaves out the house rules that are not in use.
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let house_rules = [
            self.flips().then(|| ", flips".to_owned()),
            (!self.rules.blocked().is_empty()).then(|| format!(", blocked {}", Blocked::of(&self.rules))),
            (self.rules.wrecks() == Wrecks::Shown).then(|| format!(", wrecks {}", self.wrecks())),
            self.salvo_size().map(|size| format!(", salvo_size {size}")),
            self.equal_turns().then(|| ", equal_turns".to_owned()),
        ];
        Ok(format!(
            "<Rules {}: board {}, fleet {}, touching {}, answers {}, turns {}{}>",
            self.name(),
            self.rules.board(),
            self.fleet().into_pyobject(py)?,
            self.touching(),
            self.answers(),
            self.turns(),
            house_rules.into_iter().flatten().collect::<String>()
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyAny>,))> {
        Ok((py.get_type::<Self>(), (py.import("tomllib")?.call_method1("loads", (self.to_toml(),))?,)))
    }
}
