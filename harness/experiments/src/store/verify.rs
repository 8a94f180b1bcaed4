//! Holds a folder's files against its stored tallies, or against games that are played again.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::{CsvCheck, Manifest, checkpoint, files::CHECKPOINT, revisions, rows, saved};
use crate::{
    Error, Experiment, Mode, Results,
    execute::{Plan, SpotCheck},
    settings::FORMAT,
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
    /// The first difference of each table that differs only where a method has changed since its format.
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

    /// Whether a sequential test of an earlier version chose where to stop.
    fn has_older_stop(&self) -> bool {
        self.manifest.experiment.format < FORMAT && self.manifest.experiment.margin.is_some()
    }

    /// The plan that plays the folder's games again. An older sequential test's are as many as its tables say.
    pub(crate) fn games_of(&self, plan: &Plan) -> Result<Plan, Error> {
        let (mut plan, experiment) = (plan.clone(), &self.manifest.experiment);
        if self.has_older_stop() {
            let table = self.path.join(if experiment.mode == Mode::Tournament {
                "pairings.csv"
            } else {
                "summary.csv"
            });
            let is_stop = |&games: &u64| {
                games == experiment.games
                    || (1..experiment.games).contains(&games) && experiment.looks_at(games)
            };
            let no_stop = || {
                Error::failed(format!("{table:?} does not give a number of games at which the test looks"))
            };
            plan.experiment.games = games_in(&table).filter(is_stop).ok_or_else(no_stop)?;
            plan.experiment.margin = None;
        }
        Ok(plan)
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
        self.stored.iter().filter(|_| self.has_older_stop()).for_each(|stored| played.stop_as(stored));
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
    let tables = if experiment.is_part() { Vec::new() } else { Results::new(experiment, ledger).tables() };
    revisions::check_tables((path, experiment.format), experiment, tables)
}

/// The `games` of a table's first row.
fn games_in(path: &Path) -> Option<u64> {
    let mut table = csv::Reader::from_path(path).ok()?;
    let column = table.headers().ok()?.iter().position(|name| name == "games")?;
    table.records().next()?.ok()?.get(column)?.parse().ok()
}
