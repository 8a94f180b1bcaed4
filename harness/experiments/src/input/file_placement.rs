//! The placement `file:path=...`. It lives here because the strategies do no I/O.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use gunnery_engine::{Fault, Fleet, Placer, Rules, Stream};
use gunnery_strategies::{BuildError, Options, Order, Placement, Registry};

use super::fleets::{Reading, read_fleets};
use crate::{Error, Experiment};

const NAME: &str = "file";
const ABOUT: &str = "The fleets listed in a file, in turn (file:path=fleets.csv)";

/// Fleets in their notation, by the path that they were read from, as `run.toml` holds them.
pub type StoredFleets = BTreeMap<String, Vec<String>>;

/// Adds the placement. A path that is among `stored` is never opened.
pub(crate) fn with_file_placement(registry: Registry, stored: Arc<StoredFleets>) -> Registry {
    registry.with_placement(NAME, ABOUT, move |options, rules| {
        let FilePlacement { path, order, reading } = FilePlacement::from_options(options)?;
        let parse = |(index, text): (usize, &String)| {
            let illegal = |error| BuildError::new(format!("stored fleet {} of {path:?}: {error}", index + 1));
            Fleet::parse(text, rules).map_err(illegal)
        };
        let fleets: Vec<Fleet> = match stored.get(&path).filter(|lines| !lines.is_empty()) {
            Some(lines) => lines.iter().enumerate().map(parse).collect::<Result<_, _>>()?,
            None => read_fleets(Path::new(&path), rules, reading).map_err(BuildError::new)?.fleets,
        };
        let (length, list) = (fleets.len() as u64, List(fleets.into()));
        Ok(Placement::from_fn(move |_| Ok(Box::new(list.clone()))).memoryless().listed(length, order))
    })
}

/// The options of a `file` placement.
pub(crate) struct FilePlacement {
    pub(crate) path: String,
    pub(crate) order: Option<Order>,
    reading: Reading,
}

impl FilePlacement {
    /// Reads a placement's text. It gives `None` for any other placement.
    pub(crate) fn parse(placement: &str) -> Result<Option<Self>, Error> {
        let mut options = Options::parse(placement).map_err(Error::input)?;
        let is_file = options.name().eq_ignore_ascii_case(NAME);
        is_file.then(|| Self::from_options(&mut options).map_err(Error::input)).transpose()
    }

    fn from_options(options: &mut Options) -> Result<Self, BuildError> {
        let (path, order) = (options.get::<String>("path")?, options.get("order")?);
        let reading = Reading::from_options(options)?;
        options.refuse_others()?;
        let missing = || BuildError::new("the file placement needs a path: write file:path=fleets.csv");
        Ok(Self { path: path.filter(|path| !path.is_empty()).ok_or_else(missing)?, order, reading })
    }
}

/// Refuses a path with two readings, since its fleets are stored under the path alone.
pub(crate) fn one_reading_each(files: &[FilePlacement]) -> Result<(), Error> {
    let mut readings = BTreeMap::new();
    for FilePlacement { path, reading, .. } in files {
        if let Some(other) = readings.insert(path, reading).filter(|&other| other != reading) {
            return Err(Error::input(format!(
                "{path:?} is given with {other} and with {reading}, and a file has one reading: \
                 give the same options each time, or copy the file"
            )));
        }
    }
    Ok(())
}

/// Reads the fleets of each `file` placement that takes part, unless they are stored already. Returns its notes.
pub(crate) fn load_fleets(experiment: &mut Experiment) -> Result<Vec<String>, Error> {
    let files = experiment.placements().filter_map(|text| FilePlacement::parse(text).transpose());
    let (files, mut notes) = (files.collect::<Result<Vec<_>, _>>()?, Vec::new());
    one_reading_each(&files)?;
    let Experiment { rules, fleets, .. } = experiment;
    let takes_part = |path: &String| files.iter().any(|file| file.path == *path);
    if !fleets.keys().all(takes_part) {
        Arc::make_mut(fleets).retain(|path, _| takes_part(path));
    }
    for FilePlacement { path, reading, .. } in files {
        if !fleets.contains_key(&path) {
            let file = read_fleets(path.as_ref(), rules, reading)?;
            Arc::make_mut(fleets).insert(path, file.fleets.iter().map(ToString::to_string).collect());
            notes.push(file.note);
        }
    }
    Ok(notes)
}

#[derive(Clone)]
struct List(Arc<[Fleet]>);

impl Placer for List {
    fn place(&mut self, _: &Rules, game: u64, _: &mut Stream) -> Result<Fleet, Fault> {
        Ok(self.0[(game % self.0.len() as u64) as usize].clone())
    }
}
