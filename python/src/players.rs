//! Adds Python's strategies and placements to a registry.

use std::sync::Arc;

use gunnery::{BuildError, OptionSpec, Options, Placement, Registry, Rules, Strategy};
use gunnery_experiments::with_files;
use pyo3::{prelude::*, types::PyBool};

use crate::{
    configured::ConfiguredPlayer,
    errors::Exceptions,
    gunner::{PyBatchGunner, PyGunner},
    nesting,
    placer::PyPlacer,
    prompted::Prompting,
    rules::PyRules,
    wording::PythonWording,
};

/// By default a batch has about this many cells, so that a strategy's arrays stay in the processor's cache.
const BATCH_CELLS: usize = 25_600;

/// A `gunnery._players.Roster`: all that a call adds to the built-in players.
#[derive(FromPyObject)]
pub(crate) struct Roster<'py> {
    strategies: Vec<Entry<'py>>,
    placements: Vec<Entry<'py>>,
    /// Each a new name, and the strategy that it stands for.
    aliases: Vec<(String, String)>,
    batch_size: Option<usize>,
    /// What starts a `gunnery` command that knows all the players, if a shell has one.
    program: Option<String>,
}

#[derive(FromPyObject)]
struct Entry<'py> {
    name: String,
    about: String,
    /// Each option's name and default.
    declared: Vec<(String, Bound<'py, PyAny>)>,
    is_batched: bool,
    remembers: bool,
    /// That of its code and the values that it holds.
    digest: u64,
    /// Takes the options that were given, and returns the methods of a fresh player.
    start: Py<PyAny>,
    /// If it is asked in words, and has no methods.
    prompting: Option<Prompting>,
}

impl Entry<'_> {
    fn specs(&self) -> Vec<OptionSpec> {
        let spec = |(name, default): &(String, Bound<'_, PyAny>)| {
            if let Ok(default) = default.cast::<PyBool>() {
                OptionSpec::bool(name, default.is_true(), "")
            } else if let Ok(default) = default.extract() {
                OptionSpec::whole(name, default, i64::MIN..=i64::MAX, "")
            } else if let Ok(default) = default.extract() {
                OptionSpec::real(name, default, f64::NEG_INFINITY..=f64::INFINITY, "")
            } else {
                OptionSpec::text(name, &default.to_string(), "")
            }
        };
        self.declared.iter().map(spec).collect()
    }

    fn configurer(self, exceptions: &Exceptions) -> impl Fn(&Options) -> Arc<ConfiguredPlayer> + use<> {
        let Self { is_batched, remembers, start, .. } = self;
        let (start, exceptions, depth) = (Arc::new(start), exceptions.clone(), nesting::depth());
        move |options| {
            let options = options.given().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
            Arc::new(ConfiguredPlayer {
                start: Arc::clone(&start),
                options,
                is_batched,
                remembers,
                depth,
                exceptions: exceptions.clone(),
            })
        }
    }
}

impl Roster<'_> {
    /// Whether any of its players is written in Python.
    pub(crate) fn has_python(&self) -> bool {
        !self.strategies.is_empty() || !self.placements.is_empty()
    }

    /// How messages about these players are put.
    pub(crate) fn wording(&self) -> PythonWording {
        PythonWording { program: self.program.clone() }
    }

    /// The built-in players and these, whose exceptions will be kept.
    pub(crate) fn registry(self, exceptions: &Exceptions) -> Registry {
        let (mut registry, batch_size) = (Registry::new(), self.batch_size);
        for mut entry in self.strategies {
            let (name, about, specs) = (entry.name.clone(), entry.about.clone(), entry.specs());
            let prompted = entry.prompting.take().map(|it| Strategy::from(it.player(exceptions)));
            let (digest, player) = (entry.digest, entry.configurer(exceptions));
            registry = registry.with_declared_strategy(&name, &about, specs, move |options, _| {
                let strategy = prompted.clone().unwrap_or_else(|| strategy(player(options), batch_size));
                Ok(strategy.with_code_digest(digest))
            });
        }
        for entry in self.placements {
            let (name, about, specs) = (entry.name.clone(), entry.about.clone(), entry.specs());
            let (digest, player) = (entry.digest, entry.configurer(exceptions));
            registry = registry.with_declared_placement(&name, &about, specs, move |options, rules| {
                Ok(placement(player(options), rules.into()).with_code_digest(digest))
            });
        }
        let named = registry.clone();
        self.aliases.into_iter().fold(registry, |registry, (name, text)| {
            let (named, about) = (named.clone(), text.clone());
            let build = move |_: &mut Options, rules: &Rules| -> Result<_, BuildError> {
                let strategy = named.strategy(&text, rules)?;
                let name = u64::from(crc32fast::hash(strategy.canonical_name().as_bytes()));
                let digest = name ^ strategy.code_digest().unwrap_or(0);
                Ok(strategy.with_code_digest(digest))
            };
            registry.with_strategy(&name, &about, build)
        })
    }
}

fn strategy(player: Arc<ConfiguredPlayer>, batch_size: Option<usize>) -> Strategy {
    let for_one = Arc::clone(&player);
    let strategy = Strategy::from_fn(move |rules| Ok(Box::new(PyGunner::start(&for_one, rules)?)));
    let strategy = if player.remembers { strategy } else { strategy.memoryless() };
    if !player.is_batched {
        return strategy;
    }
    strategy.with_batch_form(move |rules| {
        Ok(Box::new(PyBatchGunner::start(&player, batch_size.unwrap_or(BATCH_CELLS / rules.board().area()))?))
    })
}

fn placement(player: Arc<ConfiguredPlayer>, rules: PyRules) -> Placement {
    let remembers = player.remembers;
    let placement = Placement::from_fn(move |_| Ok(Box::new(PyPlacer::start(&player, rules.clone())?)));
    if remembers { placement } else { placement.memoryless() }
}

/// The names of the built-in strategies, and of the built-in placements.
#[pyfunction]
pub(crate) fn built_in_names() -> (Vec<String>, Vec<String>) {
    let registry = with_files(Registry::new());
    let name = |(name, _): (&str, &str)| name.to_owned();
    (registry.strategies().map(name).collect(), registry.placements().map(name).collect())
}
