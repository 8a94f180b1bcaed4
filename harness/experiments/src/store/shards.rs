//! Checks that some folders are all the shards of one experiment.

use std::path::{Path, PathBuf};

use super::Saved;
use crate::{Error, Experiment, settings::Shard};

/// A finished folder that may be a shard.
pub(crate) trait Part {
    fn path(&self) -> &Path;
    fn experiment(&self) -> &Experiment;
    fn version(&self) -> &str;
    /// The first setting that makes another a part of something else.
    fn difference(&self, other: &Self) -> Option<String>;
}

impl Part for Saved {
    fn path(&self) -> &Path {
        &self.path
    }

    fn experiment(&self) -> &Experiment {
        self.results.experiment()
    }

    fn version(&self) -> &str {
        &self.version
    }

    fn difference(&self, other: &Self) -> Option<String> {
        self.experiment().difference(other.experiment())
    }
}

/// Refuses to join shards into one of themselves.
pub(crate) fn check_apart(shards: &[PathBuf], out: &Path) -> Result<(), Error> {
    let is_shard = |out: PathBuf| shards.iter().any(|path| path.canonicalize().is_ok_and(|path| path == out));
    match out.canonicalize().is_ok_and(is_shard) {
        true => Err(Error::input(format!("{out:?} is one of the shards: choose another --out"))),
        false => Ok(()),
    }
}

/// Sorts the shards, and refuses them unless they are each part of one experiment, once.
pub(crate) fn in_order<P: Part>(shards: Vec<P>) -> Result<Vec<P>, Error> {
    let number = |saved: P| match saved.experiment().shard {
        Some(shard) => Ok((shard, saved)),
        None => Err(Error::input(format!("{:?} is a whole run, not a shard: leave it out", saved.path()))),
    };
    let mut shards = shards.into_iter().map(number).collect::<Result<Vec<_>, _>>()?;
    // The odd one out is the one to name, so the others are held against the commonest kind.
    let kind = |(shard, it): &(Shard, P)| (it.experiment().fingerprint(), it.experiment().games, shard.parts);
    let kinds: Vec<_> = shards.iter().map(kind).collect();
    let mut sorted = kinds.clone();
    sorted.sort();
    let count =
        |kind| sorted.partition_point(|other| other <= kind) - sorted.partition_point(|other| other < kind);
    let usual = (0..shards.len()).rev().max_by_key(|&at| count(&kinds[at]));
    let usual = &shards[usual.ok_or_else(|| Error::input("name the shards to merge"))?];
    for shard in &shards {
        if let Some(how) = foreignness(shard, usual) {
            return Err(Error::input(format!(
                "{:?} is from a different run than {:?}: {how}",
                shard.1.path(),
                usual.1.path()
            )));
        }
    }

    let parts = usual.0.parts;
    shards.sort_by_key(|(shard, _)| shard.part);
    if let Some([(shard, one), (_, other)]) = shards.array_windows().find(|[one, other]| one.0 == other.0) {
        return Err(Error::input(format!(
            "shard {shard} is given twice, as {:?} and {:?}",
            one.path(),
            other.path()
        )));
    }
    let is_missing = |part: &u32| shards.binary_search_by_key(part, |(shard, _)| shard.part).is_err();
    let missing: Vec<_> =
        (1..=parts).filter(is_missing).map(|part| Shard { part, parts }.to_string()).collect();
    match missing.as_slice() {
        [] => Ok(shards.into_iter().map(|(_, saved)| saved).collect()),
        [shard] => Err(Error::input(format!("shard {shard} is missing: play it with --shard {shard}"))),
        _ => {
            let (named, more) = missing.split_at(missing.len().min(10));
            let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
            Err(Error::input(format!(
                "shards {}{more} are missing: play each with --shard",
                named.join(", ")
            )))
        }
    }
}

fn foreignness<P: Part>((shard, saved): &(Shard, P), (usual_shard, usual): &(Shard, P)) -> Option<String> {
    let differs = |what: &str, own: String, usual: String| {
        (own != usual).then(|| format!("its {what} is {own}, not {usual}"))
    };
    (saved.difference(usual))
        .or_else(|| {
            differs(
                "number of games",
                saved.experiment().games.to_string(),
                usual.experiment().games.to_string(),
            )
        })
        .or_else(|| differs("number of shards", shard.parts.to_string(), usual_shard.parts.to_string()))
        .or_else(|| differs("gunnery version", saved.version().to_owned(), usual.version().to_owned()))
}
