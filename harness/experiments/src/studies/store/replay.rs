//! Runs a study's procedure again, with its log in place of games.

use std::time::{Duration, Instant};

use super::Log;
use crate::{
    Error, Ledger,
    execute::SpotCheck,
    studies::{
        Study, StudyPlan, StudyResults,
        trials::{Trial, Trials, search_stream, shuffle},
    },
};

/// A study that was run against its log alone.
pub(crate) struct Replayed {
    pub(crate) results: StudyResults,
    /// Each trial that it asked for and that has games. Only the last can be unfinished.
    pub(crate) trials: Vec<(Trial, Ledger)>,
    /// The trial that the log lacks, if the study is unfinished.
    pub(crate) missing: Option<String>,
}

struct Logged<'a> {
    log: &'a Log,
    trials: Vec<(Trial, Ledger)>,
    missing: Option<String>,
}

impl Trials for Logged<'_> {
    fn play(&mut self, trial: &Trial) -> Result<Ledger, Error> {
        let ledger = self.log.ledger(trial);
        self.trials.extend(ledger.map(|ledger| (trial.clone(), ledger.clone())));
        ledger.filter(|ledger| ledger.is_finished(&trial.experiment)).cloned().ok_or_else(|| {
            self.missing = Some(trial.name.clone());
            Error::Interrupted
        })
    }
}

impl Replayed {
    pub(crate) fn new(study: &Study, log: &Log) -> Result<Self, Error> {
        let mut logged = Logged { log, trials: Vec::new(), missing: None };
        let results = StudyResults::gather(study, &mut logged)?;
        Ok(Self { results, trials: logged.trials, missing: logged.missing })
    }

    /// Plays some samples of each of the first so many trials, and stops at one that differs.
    pub(crate) fn probe(&self, plan: &StudyPlan, trials: usize, samples: usize) -> Result<SpotCheck, Error> {
        for (trial, ledger) in self.trials.iter().take(trials) {
            if let differs @ SpotCheck::Differs(_) =
                SpotCheck::of_samples(&plan.trial(&trial.experiment)?, ledger, samples)?
            {
                return Ok(differs);
            }
        }
        Ok(SpotCheck::Agrees(samples * trials.min(self.trials.len())))
    }

    /// Plays samples of trials that are scattered over the study, until they or the time run out.
    /// A sample that differs comes with the name of its trial.
    pub(crate) fn spot_check(&self, plan: &StudyPlan, time: Duration) -> Result<(SpotCheck, &str), Error> {
        let (began, mut samples) = (Instant::now(), 0);
        let mut scattered: Vec<_> = self.trials.iter().collect();
        shuffle(&mut scattered, &mut search_stream(0));
        for (trial, ledger) in scattered {
            match SpotCheck::run(
                &plan.trial(&trial.experiment)?,
                ledger,
                time / 4 / self.trials.len() as u32,
            )? {
                SpotCheck::Agrees(more) => samples += more,
                differs => return Ok((differs, &trial.name)),
            }
            if began.elapsed() > time {
                break;
            }
        }
        Ok((SpotCheck::Agrees(samples), ""))
    }
}
