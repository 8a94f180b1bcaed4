//! Plays a sample of stored games again.

use std::time::{Duration, Instant};

use super::Worker;
use crate::{Error, StudyPlan, studies::Played, tally::probes};

/// What came of playing some stored games again.
pub(crate) enum SpotCheck {
    /// This many samples were played, and all ended as they had.
    Agrees(usize),
    /// One did not. It is named as in "game 8 of round 2".
    Differs(String),
}

impl SpotCheck {
    /// Plays this many samples of each trial, so that what is found does not depend on the machine's speed.
    pub(crate) fn of_samples(plan: &StudyPlan, trials: &[Played], samples: usize) -> Result<Self, Error> {
        Self::of_each(plan, trials.iter(), |played, _| played >= samples)
    }

    /// Plays samples that are scattered over the trials, until they or the time run out.
    pub(crate) fn within(plan: &StudyPlan, trials: &[Played], time: Duration) -> Result<Self, Error> {
        let (began, share) = (Instant::now(), time / trials.len().max(1) as u32);
        let in_time =
            scattered((0..).zip(trials)).enumerate().take_while(|(at, _)| *at == 0 || began.elapsed() < time);
        Self::of_each(plan, in_time.map(|(_, (_, trial))| trial), |_, took| took > share)
    }

    /// `is_enough` is told how many samples of a trial have been played, and in what time.
    fn of_each<'a>(
        plan: &StudyPlan,
        trials: impl Iterator<Item = &'a Played>,
        is_enough: impl Fn(usize, Duration) -> bool,
    ) -> Result<Self, Error> {
        let mut samples = 0;
        for Played { trial, ledger } in trials.filter(|it| it.ledger.count() > 0) {
            let (began, experiment) = (Instant::now(), &trial.experiment);
            let mut worker = Worker::new(&plan.trial(experiment)?)?;
            for (played, (start, digest)) in (1..).zip(scattered(ledger.total(experiment).probes.into_iter()))
            {
                let games = probes::within(experiment, start..ledger.games().end).next();
                let again = games.map(|games| worker.play(games)).transpose()?;
                if again.is_none_or(|again| again.tally.probes.get(&start) != Some(&digest)) {
                    let place =
                        if plan.study.is_single() { String::new() } else { format!(" of {}", trial.name) };
                    return Ok(Self::Differs(format!("game {start}{place}")));
                }
                samples += 1;
                if is_enough(played, began.elapsed()) {
                    break;
                }
            }
        }
        Ok(Self::Agrees(samples))
    }
}

/// Numbered things in an order whose every start is spread over them all (Fibonacci hashing).
fn scattered<T>(numbered: impl Iterator<Item = (u64, T)>) -> impl Iterator<Item = (u64, T)> {
    let mut all: Vec<_> = numbered.collect();
    all.sort_by_key(|(number, _)| number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    all.into_iter()
}
