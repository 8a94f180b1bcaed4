//! The seam between a study's procedure and whatever answers its trials: games, or a log of them.

use std::time::{Duration, Instant};

use gunnery_engine::{Keys, Purpose, Stream};

use super::{Study, StudyPlan, StudyResults, store::Log};
use crate::{Error, Experiment, Ledger, play::SpotCheck};

/// An experiment that a study asks for.
#[derive(Clone)]
pub(crate) struct Trial {
    /// Its place in the study, such as `board=8x8` or `round 3`.
    pub(crate) name: String,
    pub(crate) experiment: Experiment,
}

/// Where a procedure gets its tallies.
pub(crate) trait Trials {
    /// The ledger of all the trial's games. [`Error::Interrupted`] means that the study goes no further for now.
    fn play(&mut self, trial: &Trial) -> Result<Ledger, Error>;

    /// The games so far of a trial that was interrupted.
    fn unfinished(&self, _: &Trial) -> Option<Ledger> {
        None
    }

    /// Hears of the best that a search has found so far.
    fn leader(&mut self, _: String) {}
}

/// How far a study has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StudyProgress {
    /// The games played by all strategies together, those of earlier sessions included.
    pub games: u64,
    /// The most that there will be.
    pub total: u64,
    /// The point or the round that is being played.
    pub trial: String,
    /// The best that a search has found so far, with its score.
    pub best: Option<String>,
}

/// The random numbers of a search, apart from those of any game.
pub(super) fn search_stream(seed: u64) -> Stream {
    const SEAT_OF_NO_PLAYER: u8 = u8::MAX;
    Stream::new(Keys::new(seed, Purpose::Fleet(SEAT_OF_NO_PLAYER), 0).next_key())
}

/// Fisher and Yates's shuffle. That of `rand` may change from one version to the next.
pub(super) fn shuffle<T>(items: &mut [T], stream: &mut Stream) {
    (1..items.len()).for_each(|at| items.swap(at, stream.below(at + 1)));
}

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
