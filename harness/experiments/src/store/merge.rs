//! Joins shards into the folder that one run would have written.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    Folder, FolderWriter, Manifest, Saved, Start, Timing, checkpoint, files, rows, shards, successor,
};
use crate::{
    Error, Experiment, Results,
    execute::Digests,
    tally::{Ledger, RowFile},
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
    pub fn join(self, paths: &[PathBuf], out: &Path) -> Result<(Results, Vec<String>), Error> {
        let shards = shards::in_order(paths.iter().map(Saved::open_part).collect::<Result<_, _>>()?)?;
        let oldest =
            shards.iter().map(Saved::experiment).min_by_key(|it| it.format).expect("there are shards");
        let experiment = Experiment { shard: None, format: oldest.format_to_write(), ..oldest.clone() };
        shards::check_apart(paths, out)?;
        let players: Vec<_> =
            shards.iter().map(|it| (&*it.path, &it.checkpoint.digests, it.experiment())).collect();
        let digests = self.common_players(&players)?;
        for (shard, file) in shards.iter().flat_map(|it| RowFile::of(&experiment).map(move |file| (it, file)))
        {
            let (header, checksum) =
                (file.header(shard.experiment()), shard.checkpoint.ledger.checksum(file));
            rows::check_length(&rows::locate(&shard.path, file), header, checksum).map_err(Error::input)?;
        }

        let (existed, mut folder) = (out.exists(), Folder::claim(out)?);
        if !self.force && !folder.is_empty()? {
            check_replaceable(out, &experiment).map_err(Folder::refusal)?;
        }
        let written = write(&mut folder, &experiment, shards, digests);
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
    pub(crate) fn common_players(self, shards: &[(&Path, &Digests, &Experiment)]) -> Result<Digests, Error> {
        let &(first, digests, experiment) =
            shards.iter().rev().max_by_key(|it| it.1.names().len()).expect("there are shards");
        // Format 1 has no digests at all.
        let unknown = || {
            let bots = experiment.bots.keys().cloned().collect::<Vec<_>>().join(" or ");
            (digests.is_empty() && !bots.is_empty())
                .then(|| format!("nothing shows that {bots} has stayed the same"))
        };
        for &(path, own, _) in shards.iter().filter(|it| it.0 != first && !self.same_players) {
            if let Some(change) = digests.change_since(own).or_else(unknown) {
                return Err(Error::input(format!(
                    "{change} between {path:?} and {first:?}\n\
                     play the older shards again with --force, or pass --same-players if nothing that matters has changed"
                )));
            }
        }
        Ok(digests.clone())
    }
}

/// A folder may be replaced by the same run with no fewer games.
fn check_replaceable(out: &Path, experiment: &Experiment) -> Result<(), Error> {
    if !out.join(files::MANIFEST).exists() {
        return Err(Error::input(format!("{out:?} holds other files")));
    }
    let there = Manifest::in_folder(out)?.experiment;
    let played = checkpoint::read(out, &there)?.map_or(0, |checkpoint| checkpoint.ledger.count());
    let more = || {
        (played > experiment.games)
            .then(|| format!("it has played {played} games, more than {}", experiment.games))
    };
    let shard = || there.shard.map(|shard| format!("it is shard {shard}"));
    let difference = there.difference(experiment).or_else(shard).or_else(more);
    difference.map_or(Ok(()), |how| Err(Error::input(format!("{out:?} holds a different run: {how}"))))
}

fn write(
    folder: &mut Folder,
    experiment: &Experiment,
    shards: Vec<Saved>,
    digests: Digests,
) -> Result<Results, Error> {
    let mut ledger = Ledger::new(experiment);
    let mut writer = FolderWriter::open(folder, experiment, (&ledger, digests), Start::AllAtOnce)?;
    for Saved { path, results, checkpoint, .. } in shards {
        let (own, mut next) = (results.experiment(), checkpoint.ledger);
        writer.timing = Timing::read(&path).plus(&writer.timing);
        for file in RowFile::of(experiment) {
            let (header, checksum) = (file.header(own), next.checksum(file));
            if header == file.header(experiment) {
                rows::check(&rows::locate(&path, file), header, checksum, |rows| writer.append(file, rows))?;
                continue;
            }
            // Among shards of format 1, a newer shard's duels lose their last two columns.
            let mut lines = rows::lines(&path, file, header, checksum)?;
            for tally in next.tallies_mut() {
                let count = (tally.games.end - tally.games.start) as usize * tally.duels.len();
                let shortened =
                    |line: String| line.rsplitn(3, ',').last().map(String::from).unwrap_or_default();
                *tally.checksum_mut(file) =
                    writer.append_lines(file, lines.by_ref().take(count).map(|line| line.map(shortened)))?;
            }
        }
        if own.format > experiment.format {
            next.tallies_mut().for_each(|tally| tally.keep_only_format_1());
        }
        ledger.append(experiment, next);
    }
    if experiment.format == 1 {
        writer.timing = Timing::default();
    }
    let results = Results::new(experiment, &ledger);
    writer.close(&ledger, &results)?;
    Ok(results)
}
