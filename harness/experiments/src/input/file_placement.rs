//! The placement `file:path=...`. It lives here because the strategies do no I/O.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use gunnery_engine::{Fault, Fleet, Placer, Rules, Stream};
use gunnery_strategies::{BuildError, Options, Placement, Registry};

use super::fleets::read_fleets;
use crate::Error;

const NAME: &str = "file";
const ABOUT: &str = "The fleets listed in a file, in turn (file:path=fleets.csv)";

/// Fleets in their notation, by the path that they were read from, as `run.toml` holds them.
pub type StoredFleets = BTreeMap<String, Vec<String>>;

/// Adds the placement. A path that is among `stored` is never opened.
pub fn with_file_placement(registry: Registry, stored: Arc<StoredFleets>) -> Registry {
    registry.with_placement(NAME, ABOUT, move |options, rules| {
        let path = path(options)?;
        let parse = |(index, text): (usize, &String)| {
            let illegal = |error| BuildError::new(format!("stored fleet {} of {path:?}: {error}", index + 1));
            Fleet::parse(text, rules).map_err(illegal)
        };
        let fleets = match stored.get(&path).filter(|lines| !lines.is_empty()) {
            Some(lines) => lines.iter().enumerate().map(parse).collect::<Result<_, _>>()?,
            None => read_fleets(Path::new(&path), rules).map_err(BuildError::new)?.fleets,
        };
        Ok(List(fleets.into()).into())
    })
}

/// The path in a placement's text, or `None` for any other placement.
pub(crate) fn file_named(placement: &str) -> Result<Option<String>, Error> {
    let mut options = Options::parse(placement).map_err(Error::input)?;
    options.name().eq_ignore_ascii_case(NAME).then(|| path(&mut options).map_err(Error::input)).transpose()
}

fn path(options: &mut Options) -> Result<String, BuildError> {
    let path = options.get::<String>("path")?.filter(|path| !path.is_empty());
    options.refuse_others()?;
    path.ok_or_else(|| BuildError::new("the file placement needs a path: write file:path=fleets.csv"))
}

#[derive(Clone)]
struct List(Arc<[Fleet]>);

impl From<List> for Placement {
    fn from(list: List) -> Self {
        Self::from_fn(move |_| Ok(Box::new(list.clone()))).memoryless()
    }
}

impl Placer for List {
    fn place(&mut self, _: &Rules, game: u64, _: &mut Stream) -> Result<Fleet, Fault> {
        Ok(self.0[(game % self.0.len() as u64) as usize].clone())
    }
}
