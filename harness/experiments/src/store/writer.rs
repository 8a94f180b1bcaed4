//! Writes an experiment's folder as it is played, in an order that a kill at any instant cannot spoil.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{
    Folder, Manifest, NewFiles, OwnFiles, Timing, checkpoint,
    files::{self, CHECKPOINT, FLEETS, MANIFEST},
    rows::{self, RowWriter},
    successor,
};
use crate::{
    Error, Experiment, Results,
    execute::Digests,
    tally::{Checksum, Ledger, RowFile},
};

/// Work that took less than this is quicker to play again than to flush to the disk.
const WORTH_SYNCING: Duration = Duration::from_secs(1);

pub(crate) struct FolderWriter {
    folder: PathBuf,
    /// Where it writes: the folder, or the one inside it where a newer result grows.
    place: PathBuf,
    new_files: NewFiles,
    format: u32,
    fingerprint: u32,
    digests: Digests,
    /// For each [`RowFile`] that it has.
    rows: [Option<RowWriter>; RowFile::ALL.len()],
    /// The bots' times, as the next checkpoint is to have them.
    pub(crate) timing: Timing,
    /// Whether a power cut could take more than this process's own games.
    holds_earlier_work: bool,
    opened: Instant,
}

/// Where a writer's first games come from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start<'a> {
    /// There are none yet.
    Afresh,
    /// There are none yet, and the folder is not to change until all are in.
    AllAtOnce,
    /// They are saved in this place.
    From(&'a Path),
}

impl Start<'_> {
    /// Where the games are written: beside a result that must stay for now, or else in the folder itself.
    pub(crate) fn place(self, folder: &Folder) -> PathBuf {
        let growing = successor::growing(folder.path());
        let is_successor = self == Start::AllAtOnce || self == Start::From(&growing) || folder.holds_result();
        if is_successor { growing } else { folder.path().to_owned() }
    }
}

impl FolderWriter {
    /// Prepares the folder for the games that follow those in the ledger.
    pub(crate) fn open(
        folder: &mut Folder,
        experiment: &Experiment,
        (ledger, digests): (&Ledger, Digests),
        start: Start<'_>,
    ) -> Result<Self, Error> {
        folder.create()?;
        let (path, place) = (folder.path(), start.place(folder));
        let texts = Manifest::write_for_folder(experiment);
        let new_files = NewFiles::of(&texts.0, &OwnFiles::in_folder(path));
        new_files.check_at_start(path)?;
        let mut writer = Self {
            folder: path.to_owned(),
            new_files,
            format: experiment.format,
            fingerprint: experiment.fingerprint(),
            digests,
            rows: Default::default(),
            timing: Timing::default(),
            holds_earlier_work: place != path || ledger.count() > 0,
            place,
            opened: Instant::now(),
        };
        let source = match start {
            Start::From(place) if ledger.count() > 0 => Some(place),
            _ => None,
        };
        writer.prepare(experiment, texts, ledger, source).map_err(|error| files::unusable(path, &error))?;
        for file in RowFile::of(experiment) {
            let rows = RowWriter::open(&writer.place, file, file.header(experiment), ledger.checksum(file))?;
            writer.rows[file as usize] = Some(rows);
        }
        Ok(writer)
    }

    fn prepare(
        &self,
        experiment: &Experiment,
        (settings, fleets): (String, Option<String>),
        ledger: &Ledger,
        source: Option<&Path>,
    ) -> io::Result<()> {
        let place = &self.place;
        if source != Some(&successor::growing(&self.folder)) {
            successor::discard(&self.folder)?;
        }
        fs::create_dir_all(place)?;
        // Until the end there are no tables, so that partial figures never pass for final ones.
        let own = OwnFiles::in_folder(place);
        if source.is_some() { own.remove_tables() } else { own.remove_results() }?;
        for (source, file) in source
            .filter(|source| source != place)
            .into_iter()
            .flat_map(|it| RowFile::of(experiment).map(move |file| (it, file)))
        {
            let copy = files::draft(&place.join(file.name()));
            fs::copy(rows::locate(source, file), &copy).and_then(|_| files::sync(&copy))?;
        }
        if source.is_some() {
            // The ledger may have dropped a last short unit, and must say so before its rows are cut off.
            self.write_checkpoint(ledger, true)?;
        }
        files::replace(&place.join(MANIFEST), &settings, self.holds_earlier_work)?;
        fleets.map_or(Ok(()), |fleets| files::replace(&place.join(FLEETS), &fleets, true))
    }

    /// Adds rows to a file.
    pub(crate) fn append(&mut self, file: RowFile, rows: &[u8]) -> Result<(), Error> {
        self.rows[file as usize].as_mut().map_or(Ok(()), |writer| writer.append(rows))
    }

    /// Adds whole lines to a file, and returns their checksum.
    pub(super) fn append_lines(
        &mut self,
        file: RowFile,
        lines: impl Iterator<Item = Result<String, Error>>,
    ) -> Result<Checksum, Error> {
        let (mut lines, mut checksum) = (lines.peekable(), Checksum::default());
        while lines.peek().is_some() {
            let block =
                lines.by_ref().take(4096).map(|line| Ok(line? + "\n")).collect::<Result<String, Error>>()?;
            checksum.append(Checksum::of(block.as_bytes()));
            self.append(file, block.as_bytes())?;
        }
        Ok(checksum)
    }

    /// Writes a checkpoint. Every row that the ledger counts has been appended.
    pub(crate) fn save(&mut self, ledger: &Ledger) -> Result<(), Error> {
        let durable = self.is_durable();
        self.digests.notice_logs();
        self.rows.iter().flatten().filter(|_| durable).try_for_each(RowWriter::sync)?;
        let save = || {
            if durable {
                files::sync(&self.place.join(MANIFEST))?;
            }
            self.timing.write(&self.place, false)?;
            self.write_checkpoint(ledger, durable)
        };
        save().map_err(|error| files::cannot_write(&self.place.join(CHECKPOINT), &error))
    }

    fn is_durable(&self) -> bool {
        self.holds_earlier_work || self.opened.elapsed() > WORTH_SYNCING
    }

    fn write_checkpoint(&self, ledger: &Ledger, durable: bool) -> io::Result<()> {
        let text = checkpoint::encode(self.format, self.fingerprint, ledger, &self.digests);
        files::replace(&self.place.join(CHECKPOINT), &text, durable)
    }

    /// Saves a finished ledger, writes its tables, and puts them in place of any older result.
    pub(crate) fn close(mut self, ledger: &Ledger, results: &Results) -> Result<(), Error> {
        self.new_files.check_at_end(&self.folder)?;
        self.save(ledger)?;
        self.rows = Default::default();
        publish(&self.place, ledger, results, self.is_durable())?;
        if self.place != self.folder {
            successor::promote(&self.folder).map_err(|error| files::cannot_write(&self.folder, &error))?;
        }
        Ok(())
    }
}

/// Records that a finished folder's games are those of today's players.
pub(crate) fn vouch(folder: &Path, ledger: &Ledger, digests: &Digests) -> Result<(), Error> {
    let (stored, path) = (Manifest::in_folder(folder)?.experiment, folder.join(CHECKPOINT));
    let text = checkpoint::encode(stored.format, stored.fingerprint(), ledger, digests);
    files::replace(&path, &text, true).map_err(|error| files::cannot_write(&path, &error))
}

/// Writes whatever a finished experiment's folder still lacks. A shard has no tables: its figures are partial.
pub(crate) fn publish(folder: &Path, ledger: &Ledger, results: &Results, durable: bool) -> Result<(), Error> {
    let experiment = results.experiment();
    for file in RowFile::of(experiment) {
        rows::publish(folder, file, file.header(experiment), ledger.checksum(file))?;
    }
    if folder.join(files::PARTIAL_TIMING).exists() {
        Timing::read(folder).write(folder, true).map_err(|error| files::cannot_write(folder, &error))?;
    }
    let tables = if experiment.is_part() { Vec::new() } else { results.tables() };
    for (name, text) in tables.into_iter().rev().map(|(name, table)| (name, table.csv())) {
        let path = folder.join(name);
        if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
            files::replace(&path, &text, durable).map_err(|error| files::cannot_write(&path, &error))?;
        }
    }
    Ok(())
}
