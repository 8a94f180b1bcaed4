//! Checks that some folders are all the shards of one study.

use std::path::{Path, PathBuf};

use super::Stored;
use crate::{
    Error, Shard,
    message::{set, setting},
};

/// Refuses to join shards into one of themselves.
pub(super) fn check_apart(shards: &[PathBuf], out: &Path) -> Result<(), Error> {
    let is_shard = |out: PathBuf| shards.iter().any(|path| path.canonicalize().is_ok_and(|path| path == out));
    match out.canonicalize().is_ok_and(is_shard) {
        true => Err(bad_input!("{out:?} is one of the shards: choose another ", setting("out"))),
        false => Ok(()),
    }
}

/// Sorts the shards, and refuses them unless they are each part of one study, once.
pub(super) fn in_order(shards: Vec<Stored>) -> Result<Vec<Stored>, Error> {
    let number = |saved: Stored| match saved.study.experiment.shard {
        Some(shard) => Ok((shard, saved)),
        None => Err(Error::input(format!("{:?} is a whole run, not a shard: leave it out", saved.path))),
    };
    let mut shards = shards.into_iter().map(number).collect::<Result<Vec<_>, _>>()?;
    // The odd one out is the one to name, so the others are held against the commonest kind.
    let kind = |(shard, it): &(Shard, Stored)| {
        (it.study.experiment.fingerprint(), it.study.experiment.games, shard.parts)
    };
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
                shard.1.path, usual.1.path
            )));
        }
    }

    let parts = usual.0.parts;
    shards.sort_by_key(|(shard, _)| shard.part);
    if let Some([(shard, one), (_, other)]) = shards.array_windows().find(|[one, other]| one.0 == other.0) {
        return Err(Error::input(format!(
            "shard {shard} is given twice, as {:?} and {:?}",
            one.path, other.path
        )));
    }
    let is_missing = |part: &u32| shards.binary_search_by_key(part, |(shard, _)| shard.part).is_err();
    let missing: Vec<_> =
        (1..=parts).filter(is_missing).map(|part| Shard { part, parts }.to_string()).collect();
    match missing.as_slice() {
        [] => Ok(shards.into_iter().map(|(_, saved)| saved).collect()),
        [shard] => Err(bad_input!("shard {shard} is missing: play it with ", set("shard", shard))),
        _ => {
            let (named, more) = missing.split_at(missing.len().min(10));
            let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
            Err(bad_input!(
                "shards ",
                named.join(", "),
                "{more} are missing: play each with ",
                setting("shard")
            ))
        }
    }
}

fn foreignness((shard, saved): &(Shard, Stored), (usual_shard, usual): &(Shard, Stored)) -> Option<String> {
    let differs = |what: &str, own: String, usual: String| {
        (own != usual).then(|| format!("its {what} is {own}, not {usual}"))
    };
    (saved.study.difference(&usual.study))
        .or_else(|| {
            differs(
                "number of games",
                saved.study.experiment.games.to_string(),
                usual.study.experiment.games.to_string(),
            )
        })
        .or_else(|| differs("number of shards", shard.parts.to_string(), usual_shard.parts.to_string()))
}
