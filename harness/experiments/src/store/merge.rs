//! Joins shards into the folder that one run would have written.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use super::{Folder, Keeper, Start, Stored, Timing, Writer, shards, successor};
use crate::{
    Error, Ledger, RowFile, Study, StudyResults, execute::Digests, message::switch, studies::Played,
};

/// Joins shards into the folder that one run would have written. It starts no player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merge {
    /// Whether to use a folder that holds a different run, or other files.
    pub force: bool,
    /// Whether to go on although a player seems to differ between the shards.
    pub same_players: bool,
}

impl Merge {
    /// Joins the shards, given in any order, into `out`. Returns the results, and notes for the user.
    ///
    /// # Errors
    /// If a shard is missing, doubled, unfinished, damaged or from another run. `out` is then as it was.
    pub fn join(self, paths: &[PathBuf], out: &Path) -> Result<(StudyResults, Vec<String>), Error> {
        let shards = shards::in_order(
            paths.iter().map(|path| Stored::read_finished(path)).collect::<Result<_, _>>()?,
        )?;
        shards::check_apart(paths, out)?;
        let mut study = shards[0].study.clone();
        study.experiment.shard = None;
        let digests = self.common_players(&shards)?;
        for shard in &shards {
            RowFile::of(&study.experiment)
                .try_for_each(|file| shard.rows(file).check_length())
                .map_err(Error::into_refusal)?;
        }

        let (existed, mut folder) = (out.exists(), Folder::claim(out)?);
        if !self.force {
            // A folder may be replaced by the same study with no fewer games.
            let there =
                folder.stored().and_then(|there| there.map_or(Ok(()), |mut there| there.carry_to(&study)));
            there.map_err(Folder::refusal)?;
        }
        let written = write(&mut folder, &study, &shards, digests);
        let notes = folder.warning().map(String::from).into_iter().collect();
        if written.is_err() {
            // Neither failure matters beside the one that is reported.
            let _ = successor::discard(out);
            drop(folder);
            let _ = (!existed).then(|| fs::remove_dir(out));
        }
        Ok((written?, notes))
    }

    /// The digests that the shards agree on.
    fn common_players(self, shards: &[Stored]) -> Result<Digests, Error> {
        let all: Vec<_> =
            shards.iter().filter_map(|it| Some((&it.path, &it.log.as_ref()?.digests))).collect();
        let &(first, digests) = all
            .iter()
            .rev()
            .max_by_key(|(_, it)| (it.are_known(), it.names().len()))
            .expect("there are shards");
        for &(path, own) in all.iter().filter(|(path, _)| *path != first && !self.same_players) {
            if let Some(change) = digests.change_since(own) {
                return Err(bad_input!(
                    "{change} between {path:?} and {first:?}\nplay the older shards again with ",
                    switch("force"),
                    ", or pass ",
                    switch("same_players"),
                    " if nothing that matters has changed"
                ));
            }
        }
        Ok(digests.clone())
    }
}

/// The shards of a run have a range each of its one trial, and those of a sweep have whole trials.
fn write(
    folder: &mut Folder,
    study: &Study,
    shards: &[Stored],
    digests: Digests,
) -> Result<StudyResults, Error> {
    let mut writer = Writer::open(folder, study, digests, Start::AllAtOnce)?;
    let (mut parts, mut timing) = (HashMap::<_, Vec<_>>::new(), Timing::default());
    for shard in shards {
        shard.trials().iter().for_each(|it| parts.entry(it.trial.key()).or_default().push(&it.ledger));
        timing = timing.plus(&Timing::read(&shard.path));
        for file in RowFile::of(&study.experiment) {
            shard.rows(file).read(|rows| writer.add_rows(file, rows))?;
        }
    }
    let mut trials = Vec::new();
    for trial in study.fixed_trials()? {
        let mut ledger = Ledger::new(&trial.experiment);
        parts.get(&trial.key()).into_iter().flatten().for_each(|part| ledger.append(&trial.experiment, part));
        trials.push(Played { trial, ledger });
    }
    let results = StudyResults::new(study, &trials, true)?;
    writer.close(&trials, &results, &timing).map(|()| results)
}
