//! Joins the shards of a sweep into the folder that one sweep would have written.

use std::path::{Path, PathBuf};

use super::{Log, SavedStudy, Stored, StudyWriter};
use crate::{
    Error, Experiment, Merge,
    store::{Folder, MANIFEST, Start, shards},
    studies::{Study, StudyResults, store::replay::Replayed},
};

impl Merge {
    /// Joins the shards of a sweep, given in any order, into `out`. Returns the results, and notes for the user.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished, damaged or from another sweep. `out` is then as it was.
    pub fn join_sweep(self, paths: &[PathBuf], out: &Path) -> Result<(StudyResults, Vec<String>), Error> {
        let open = |path| SavedStudy::open_part(path).map_err(Error::input);
        let shards = shards::in_order(paths.iter().map(open).collect::<Result<_, _>>()?)?;
        shards::check_apart(paths, out)?;
        let mut study = shards[0].study().clone();
        study.experiment.shard = None;
        let players: Vec<_> =
            shards.iter().map(|it| (&*it.path, &it.log.digests, &study.experiment)).collect();
        let digests = self.common_players(&players)?;
        let mut log = Log::default();
        log.digests = digests;
        shards.into_iter().for_each(|shard| log.join(shard.log));
        let results = Replayed::new(&study, &log)?.results;

        let mut folder = Folder::claim(out)?;
        if !self.force && !folder.is_empty()? {
            check_replaceable(out, &study).map_err(Folder::refusal)?;
        }
        StudyWriter::open(&mut folder, &study, &log, Start::AllAtOnce)?.close(&log, &results)?;
        Ok((results, folder.warning().map(String::from).into_iter().collect()))
    }
}

fn check_replaceable(out: &Path, study: &Study) -> Result<(), Error> {
    if !out.join(MANIFEST).exists() {
        return Err(Error::input(format!("{out:?} holds other files")));
    }
    let obstacle = Stored::read(out)?.study.obstacle_to(study)?;
    obstacle.map_or(Ok(()), |how| Err(Error::input(format!("{out:?} holds a different run: {how}"))))
}

impl shards::Part for SavedStudy {
    fn path(&self) -> &Path {
        &self.path
    }

    fn experiment(&self) -> &Experiment {
        &self.study().experiment
    }

    fn version(&self) -> &str {
        &self.version
    }

    fn difference(&self, other: &Self) -> Option<String> {
        self.study().difference(other.study())
    }
}
