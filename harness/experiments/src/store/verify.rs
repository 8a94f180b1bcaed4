//! Holds a folder's files against its stored tallies, or against games that are played again.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::{CsvCheck, Manifest, checkpoint, files::CHECKPOINT, rows, saved};
use crate::{
    Error, Experiment, Results,
    execute::{Plan, SpotCheck},
    stats::FormulaVersion,
    tally::{Ledger, RowFile},
    text::counted,
};

/// The most of a file of rows that a quick check reads.
const QUICK_BYTES: u64 = 2 << 30;
/// How long a quick check goes on starting samples.
const QUICK_TIME: Duration = Duration::from_millis(1500);

/// A folder under examination.
pub struct Verifier {
    path: PathBuf,
    pub manifest: Manifest,
    stored: Option<Ledger>,
    /// For each [`RowFile`] that has been opened.
    rows: [Option<CsvCheck>; RowFile::ALL.len()],
    /// Each table that is right by the formulas of its day, with the first figure that has since been corrected.
    pub corrections: Vec<String>,
}

impl Verifier {
    /// Reads the settings and the checkpoint, if there is one, and checks the tables against it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let manifest = Manifest::in_folder(path)?;
        let stored = checkpoint::read(path, &manifest.experiment)?.map(|checkpoint| checkpoint.ledger);
        let mut corrections = Vec::new();
        if let Some(ledger) = &stored {
            if !ledger.is_finished(&manifest.experiment) {
                return Err(Error::failed(saved::unfinished(path, &manifest.experiment, ledger)));
            }
            corrections = check_tables(path, &manifest.experiment, ledger)?;
        }
        Ok(Self { path: path.to_owned(), manifest, stored, rows: Default::default(), corrections })
    }

    /// Checks the rows against their checksums, and plays a sample of the games. Returns what was checked.
    pub fn check_quickly(&self, plan: &Plan) -> Result<String, Error> {
        let missing =
            || Error::failed(format!("{:?} is missing: verify without --quick", self.path.join(CHECKPOINT)));
        let (ledger, mut skipped) = (self.stored.as_ref().ok_or_else(missing)?, String::new());
        for file in RowFile::of(&self.manifest.experiment) {
            let (path, header) = (self.path.join(file.name()), file.header(&self.manifest.experiment));
            rows::check_length(&path, header, ledger.checksum(file))?;
            match ledger.checksum(file) {
                checksum if checksum.bytes <= QUICK_BYTES => {
                    rows::check(&path, header, checksum, |_| Ok(()))?
                }
                _ => skipped += &format!("; {} is so large that only its length was checked", file.name()),
            }
        }
        match SpotCheck::run(plan, ledger, QUICK_TIME)? {
            SpotCheck::Agrees(samples) => Ok(format!(
                "its files agree with its tallies and with {} played again{skipped}",
                counted(samples, "sample")
            )),
            SpotCheck::Differs(game) => {
                Err(Error::failed(format!("the sample at game {game} plays differently from the one stored")))
            }
        }
    }

    /// Checks that these rows of a game played again come next in their file.
    pub(crate) fn expect_rows(&mut self, file: RowFile, rows: &[u8]) -> Result<(), Error> {
        let check = &mut self.rows[file as usize];
        if check.is_none() {
            let mut expected = CsvCheck::open(self.path.join(file.name()))?;
            expected.expect(file.header(&self.manifest.experiment).as_bytes())?;
            *check = Some(expected);
        }
        check.as_mut().map_or(Ok(()), |expected| expected.expect(rows))
    }

    /// Checks the tables and the stored tallies, once every game has been played again.
    pub(crate) fn expect_end(&mut self, played: &Ledger) -> Result<(), Error> {
        RowFile::of(&self.manifest.experiment.clone()).try_for_each(|file| self.expect_rows(file, &[]))?;
        self.rows.iter_mut().flatten().try_for_each(CsvCheck::expect_end)?;
        self.corrections = check_tables(&self.path, &self.manifest.experiment, played)?;
        let mut played = played.clone();
        // A tournament of format 1 that has taken a late entry has lost its earlier probes.
        if let Some(stored) = self.stored.as_ref().filter(|_| self.manifest.experiment.format == 1) {
            let kept = stored.total(&self.manifest.experiment).probes;
            played.tallies_mut().for_each(|tally| tally.probes.retain(|game, _| kept.contains_key(game)));
        }
        match &self.stored {
            Some(stored) if *stored != played => {
                let path = self.path.join(CHECKPOINT);
                Err(Error::failed(format!("{path:?} differs from the tallies of the games played again")))
            }
            _ => Ok(()),
        }
    }
}

/// Returns the corrections that the tables lack.
fn check_tables(path: &Path, experiment: &Experiment, ledger: &Ledger) -> Result<Vec<String>, Error> {
    let tables = |edition| {
        if experiment.is_part() { Vec::new() } else { Results::by(edition, experiment, ledger).tables() }
    };
    let mut corrections = Vec::new();
    for (position, (name, table)) in tables(FormulaVersion::Current).into_iter().enumerate() {
        let Err(difference) = CsvCheck::whole(path.join(name), &table.csv()) else { continue };
        if experiment.format > 1
            || CsvCheck::whole(path.join(name), &tables(FormulaVersion::First)[position].1.csv()).is_err()
        {
            return Err(difference);
        }
        corrections.push(difference.to_string());
    }
    Ok(corrections)
}
