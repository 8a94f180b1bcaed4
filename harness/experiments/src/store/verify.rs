//! Holds a folder's files against its stored tallies, or against games that are played again.

use std::{path::Path, time::Duration};

use super::{Stored, files::CHECKPOINT, migrate, row_check::RowCheck};
use crate::{
    Error, RowFile, Study, StudyPlan, StudyResults, execute::SpotCheck, message::switch, studies::Played,
    text::counted,
};

/// The most of a file of rows that a quick check reads.
const QUICK_BYTES: u64 = 2 << 30;
/// How long a quick check goes on starting samples.
const QUICK_TIME: Duration = Duration::from_millis(1500);

/// A folder under examination. [`Session::verify`](crate::Session::verify) plays it again in full.
pub struct Verifier {
    stored: Stored,
    corrections: Vec<String>,
}

/// What was found of a folder that is sound.
#[non_exhaustive]
pub struct Verified {
    /// What was checked, as in "its files agree with 100 games played again".
    pub evidence: String,
    /// The first difference of each table that differs only where a method has changed since its format.
    pub corrections: Vec<String>,
}

impl Verifier {
    /// Reads the settings and the log, if there is one, and checks the tables against it.
    ///
    /// # Errors
    /// [`Error::BadInput`] if it is no result folder, and [`Error::Failed`] if it is unfinished or not sound.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let stored = Stored::read(path)?;
        let corrections = match stored.log {
            None => Vec::new(),
            Some(_) if stored.is_finished => stored.check_tables(&stored.results()?)?,
            Some(_) => return Err(Error::failed(stored.unfinished())),
        };
        Ok(Self { stored, corrections })
    }

    /// Its settings, from which the plan for a check is made.
    pub fn study(&self) -> &Study {
        &self.stored.study
    }

    /// The version of the program that played it.
    pub fn version(&self) -> &str {
        &self.stored.version
    }

    /// Checks the rows against their checksums, and plays a sample of the games.
    ///
    /// # Errors
    /// [`Error::Failed`], which names the first difference.
    pub fn check_quickly(&self, plan: &StudyPlan) -> Result<Verified, Error> {
        let (stored, mut skipped) = (&self.stored, String::new());
        if stored.log.is_none() {
            let path = stored.path.join(CHECKPOINT);
            return Err(Error::Failed(message!("{path:?} is missing: verify without ", switch("quick"))));
        }
        for (file, rows) in RowFile::of(&stored.study.experiment).map(|file| (file, stored.rows(file))) {
            if rows.checksum.bytes <= QUICK_BYTES {
                rows.check_whole()?;
            } else {
                rows.check_length()?;
                skipped += &format!("; {} is so large that only its length was checked", file.name());
            }
        }
        let folder = Some(&*stored.path).filter(|_| stored.study.is_single());
        let with_folder = |error: Error| {
            if folder.is_some() { error.with_replay(&plan.study.experiment, folder) } else { error }
        };
        match SpotCheck::within(plan, stored.trials(), QUICK_TIME).map_err(with_folder)? {
            SpotCheck::Differs(game) => {
                Err(Error::failed(format!("the sample at {game} plays differently from the one stored")))
            }
            SpotCheck::Agrees(samples) => Ok(Verified {
                evidence: format!(
                    "its files agree with its tallies and with {} played again{skipped}",
                    counted(samples, "sample")
                ),
                corrections: self.corrections.clone(),
            }),
        }
    }

    /// The plan that plays the folder's games again, and what holds their rows against its own.
    pub(crate) fn begin(&self, plan: &StudyPlan) -> Result<(StudyPlan, RowCheck<'_>), Error> {
        let inherited =
            self.stored.ledger().filter(|ledger| ledger.inherits_stop).map(|ledger| ledger.count());
        let plan = match inherited.or(migrate::stop_in_tables(&self.stored)?) {
            Some(games) => plan.rescheduled(plan.study.experiment.with_fixed_games(games)),
            None => plan.clone(),
        };
        Ok((plan, RowCheck::new(&self.stored)))
    }

    /// Checks the tables and the log, once every game has been played again.
    pub(crate) fn conclude(&self, rows: RowCheck<'_>, mut played: Vec<Played>) -> Result<Verified, Error> {
        let (stored, study) = (&self.stored, &self.stored.study);
        rows.finish()?;
        if let [only] = &mut played[..]
            && study.is_single()
        {
            match stored.ledger() {
                Some(ledger) => only.ledger.copy_gaps(ledger),
                None => migrate::ledger(stored.format, &study.experiment, &mut only.ledger),
            }
        }
        // The gaps hide the checksums of the rows from the comparison of the tallies.
        if stored.lacks_records() {
            stored.check_rows()?;
        }
        let corrections = stored.check_tables(&StudyResults::new(study, &played, true)?)?;
        let is_same = |(own, again): (&Played, &Played)| {
            own.trial.choice == again.trial.choice && own.ledger == again.ledger
        };
        if stored.log.is_some()
            && !(stored.trials().len() == played.len() && stored.trials().iter().zip(&played).all(is_same))
        {
            let path = stored.path.join(CHECKPOINT);
            return Err(Error::failed(format!(
                "{path:?} differs from the tallies of the games played again"
            )));
        }
        let games = study.games_in(&played);
        Ok(Verified {
            evidence: format!("its files agree with {} played again", counted(games, "game")),
            corrections,
        })
    }
}
