//! Writes a study's folder as it is played, in an order that a kill at any instant cannot spoil.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{
    Folder, Keeper, Manifest, Stored, Timing,
    files::{self, CHECKPOINT, FLEETS, MANIFEST, PARTIAL_TIMING, TRAINING},
    log::Log,
    migrate,
    own_files::{NewFiles, OwnFiles},
    rows::{self, RowWriter},
    successor,
};
use crate::{
    Error, Ledger, RowFile, Study, StudyResults,
    execute::Digests,
    studies::{Played, Trial},
    tally::Checksum,
};

/// Work that took less than this is quicker to play again than to flush to the disk.
const WORTH_SYNCING: Duration = Duration::from_secs(1);
/// The folder with the settings of a point or a round in which a player failed.
const FAULTY_TRIAL: &str = "faulty-trial.partial";

pub(crate) struct Writer {
    folder: PathBuf,
    /// Where it writes: the folder, or the one inside it where a newer result grows.
    place: PathBuf,
    study: Study,
    digests: Digests,
    new_files: NewFiles,
    rows: BTreeMap<RowFile, RowWriter>,
    /// The bots' times before this session.
    earlier_timing: Timing,
    /// Whether a power cut could take more than this process's own games.
    holds_earlier_work: bool,
    opened: Instant,
}

/// Where a writer's first games come from.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    /// There are none yet.
    Afresh,
    /// There are none yet, and the folder is not to change until all are in.
    AllAtOnce,
    /// They are those of the folder or of its successor, carried to this study.
    From(&'a Stored),
}

impl Writer {
    /// Prepares a folder for a study's games. A result that it holds stays until the new one is whole.
    pub(crate) fn open(
        folder: &mut Folder,
        study: &Study,
        digests: Digests,
        start: Start<'_>,
    ) -> Result<Self, Error> {
        folder.create()?;
        let (path, growing) = (folder.path(), successor::growing(folder.path()));
        let own = OwnFiles::in_folder(path);
        let new_files = own.needed_by(study);
        new_files.check_at_start()?;
        let (is_apart, source) = match start {
            Start::Afresh => (false, None),
            Start::AllAtOnce => (true, None),
            Start::From(stored) => (stored.path == growing, Some(stored).filter(|it| it.has_games())),
        };
        let place = if is_apart || own.holds_result { growing } else { path.to_owned() };
        let mut writer = Self {
            folder: path.to_owned(),
            study: study.clone(),
            digests,
            new_files,
            rows: BTreeMap::new(),
            earlier_timing: source.map(|stored| Timing::read(&stored.path)).unwrap_or_default(),
            holds_earlier_work: place != path || source.is_some(),
            place,
            opened: Instant::now(),
        };
        if source.is_none_or(|stored| stored.path == path) {
            successor::discard(path).map_err(|error| files::unusable(path, error))?;
        }
        fs::create_dir_all(&writer.place)
            .and_then(|()| source.map_or_else(|| writer.start_afresh(), |stored| writer.take_over(stored)))
            .map_err(|error| files::unusable(path, error))?;
        for file in RowFile::of(&study.experiment) {
            let checksum = source.map(|stored| stored.rows(file).checksum).unwrap_or_default();
            writer.rows.insert(
                file,
                RowWriter::open(&writer.place, file, file.header(&study.experiment), checksum)?,
            );
        }
        Ok(writer)
    }

    /// The settings come first, since they show that the fleets are the folder's own.
    fn start_afresh(&self) -> io::Result<()> {
        let (settings, fleets) = Manifest::texts(&self.study);
        OwnFiles::in_folder(&self.place).remove_results()?;
        files::replace(&self.place.join(MANIFEST), &settings, self.holds_earlier_work)?;
        fleets.map_or(Ok(()), |fleets| files::replace(&self.place.join(FLEETS), &fleets, true))
    }

    /// The settings come last. Until then the earlier ones, of whatever format, account for the same games.
    fn take_over(&self, stored: &Stored) -> io::Result<()> {
        let (settings, fleets) = Manifest::texts(&self.study);
        // Until the end there are no tables, so that partial figures never pass for final ones.
        OwnFiles::in_folder(&self.place).remove_tables()?;
        for file in RowFile::of(&self.study.experiment) {
            let (own, draft) = (stored.rows(file).path, files::draft(&self.place.join(file.name())));
            if stored.rows_folder() != self.place {
                files::copy(&own, &draft)?;
            } else if own != draft {
                files::rename(own, draft)?;
            }
        }
        self.earlier_timing.write(&self.place, false)?;
        // A ledger may have dropped a last short unit, and must say so before its rows are cut off.
        self.write_log(&entries(stored.trials()), false, true)?;
        fleets.map_or(Ok(()), |fleets| files::replace(&self.place.join(FLEETS), &fleets, true))?;
        files::replace(&self.place.join(MANIFEST), &settings, true)
    }

    /// Adds whole lines to a file, and returns their checksum.
    pub(super) fn add_lines(
        &mut self,
        file: RowFile,
        lines: impl Iterator<Item = Result<String, Error>>,
    ) -> Result<Checksum, Error> {
        let (mut lines, mut checksum) = (lines.peekable(), Checksum::default());
        while lines.peek().is_some() {
            let block =
                lines.by_ref().take(4096).map(|line| Ok(line? + "\n")).collect::<Result<String, Error>>()?;
            checksum.append(Checksum::of(block.as_bytes()));
            self.add_rows(file, block.as_bytes())?;
        }
        Ok(checksum)
    }

    /// Saves a finished study, writes its tables, and puts them in place of any older result.
    pub(crate) fn close(
        mut self,
        trials: &[Played],
        results: &StudyResults,
        timing: &Timing,
    ) -> Result<(), Error> {
        self.new_files.check_at_end()?;
        self.checkpoint(&entries(trials), timing, true)?;
        self.rows.clear();
        publish(&self.place, trials, results, self.is_durable())?;
        let tidy = || {
            files::remove_folder(&self.place.join(FAULTY_TRIAL))?;
            files::remove(&self.folder.join(TRAINING))?;
            if self.place == self.folder { Ok(()) } else { successor::promote(&self.folder) }
        };
        tidy().map_err(|error| files::cannot_write(&self.folder, error))
    }

    /// Writes whatever a finished folder lacks. `vouched` are today's players, if the user says that they played it.
    pub(crate) fn refresh(
        folder: &mut Folder,
        stored: &Stored,
        results: &StudyResults,
        vouched: Option<&Digests>,
    ) -> Result<(), Error> {
        let (study, trials, vouched) =
            (results.study(), stored.trials(), vouched.filter(|it| !it.is_empty()));
        if migrate::is_needed(stored) {
            let lacks_a_file = RowFile::of(&study.experiment)
                .any(|file| files::draft(&stored.path.join(file.name())).exists());
            let is_stale =
                lacks_a_file || !stored.check_tables(results).is_ok_and(|revised| revised.is_empty());
            // The upgrade would take the place of a newer result that grows in it, and that will upgrade it too.
            let is_growing = folder.successor().is_some_and(|next| !next.study.is_same_as(study));
            if !(is_stale || vouched.is_some()) || is_growing {
                return Ok(());
            }
            let digests = vouched.cloned().unwrap_or_default();
            return Self::open(folder, study, digests, Start::From(stored))?.close(
                trials,
                results,
                &Timing::default(),
            );
        }
        if let Some(digests) = vouched {
            let (path, text) =
                (stored.path.join(CHECKPOINT), Log::text(study, digests, true, &entries(trials)));
            files::replace(&path, &text, true).map_err(|error| files::cannot_write(&path, error))?;
        }
        publish(&stored.path, trials, results, false)
    }

    fn checkpoint(
        &mut self,
        trials: &[(&Trial, &Ledger)],
        timing: &Timing,
        is_last: bool,
    ) -> Result<(), Error> {
        let durable = self.is_durable();
        self.digests.notice_logs();
        self.rows.values().filter(|_| durable).try_for_each(RowWriter::sync)?;
        let save = || {
            if durable {
                files::sync(&self.place.join(MANIFEST))?;
            }
            timing.clone().plus(&self.earlier_timing).write(&self.place, false)?;
            self.write_log(trials, is_last, durable)
        };
        save().map_err(|error| files::cannot_write(&self.place.join(CHECKPOINT), error))
    }

    fn is_durable(&self) -> bool {
        self.holds_earlier_work || self.opened.elapsed() > WORTH_SYNCING
    }

    fn write_log(&self, trials: &[(&Trial, &Ledger)], is_closed: bool, durable: bool) -> io::Result<()> {
        files::replace(
            &self.place.join(CHECKPOINT),
            &Log::text(&self.study, &self.digests, is_closed, trials),
            durable,
        )
    }
}

impl Keeper for Writer {
    fn add_rows(&mut self, file: RowFile, rows: &[u8]) -> Result<(), Error> {
        self.rows.get_mut(&file).map_or(Ok(()), |writer| writer.append(rows))
    }

    fn save(&mut self, trials: &[(&Trial, &Ledger)], timing: &Timing) -> Result<(), Error> {
        self.checkpoint(trials, timing, false)
    }

    /// It lies beside any older result, since a newer one with no trial yet is started afresh.
    fn save_training(&mut self, state: &[u8]) -> Result<(), Error> {
        let path = self.folder.join(TRAINING);
        files::replace(&path, state, self.is_durable()).map_err(|error| files::cannot_write(&path, error))
    }

    fn saved_training(&self) -> Option<Vec<u8>> {
        fs::read(self.folder.join(TRAINING)).ok()
    }

    /// A point or a round has rules or fleets of its own, so its settings are written out.
    fn folder_for_replay(&self, trial: &Trial) -> Option<PathBuf> {
        if self.study.is_single() {
            return Some(self.place.clone());
        }
        let (folder, settings) =
            (self.place.join(FAULTY_TRIAL), Study::from(trial.experiment.clone()).to_toml());
        fs::create_dir_all(&folder)
            .and_then(|()| files::replace(&folder.join(MANIFEST), &settings, false))
            .ok()?;
        Some(folder)
    }
}

fn entries(trials: &[Played]) -> Vec<(&Trial, &Ledger)> {
    trials.iter().map(Played::parts).collect()
}

/// Gives the drafts of a folder whose log is closed their names, and writes each table that differs.
/// `results/tables.rs` makes those of a single experiment, such as `summary.csv`.
fn publish(folder: &Path, trials: &[Played], results: &StudyResults, durable: bool) -> Result<(), Error> {
    for Played { trial, ledger } in trials {
        for file in RowFile::of(&trial.experiment) {
            rows::publish(folder, file, file.header(&trial.experiment), ledger.checksum(file))?;
        }
    }
    if folder.join(PARTIAL_TIMING).exists() {
        Timing::read(folder).write(folder, true).map_err(|error| files::cannot_write(folder, error))?;
    }
    let weights =
        results.files_of_weights().into_iter().filter_map(|(name, text)| Some((name, text?.clone())));
    let tables = results.saved_tables().into_iter().rev().map(|(name, table)| (name, table.csv()));
    for (name, text) in weights.chain(tables) {
        let path = folder.join(name);
        if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
            files::replace(&path, &text, durable).map_err(|error| files::cannot_write(&path, error))?;
        }
    }
    Ok(())
}
