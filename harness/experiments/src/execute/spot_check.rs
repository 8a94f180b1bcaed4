//! Plays a sample of stored games again.

use std::time::{Duration, Instant};

use super::{Plan, Worker};
use crate::{
    Error,
    tally::{Ledger, probes},
};

/// What came of playing some of a ledger's games again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpotCheck {
    /// This many samples were played, and all ended as they had.
    Agrees(usize),
    /// The sample that starts at this game did not.
    Differs(u64),
}

impl SpotCheck {
    /// Plays samples that are scattered over the ledger's range, until they or the time run out.
    ///
    /// # Errors
    /// As [`Worker::play`].
    pub fn run(plan: &Plan, ledger: &Ledger, time: Duration) -> Result<Self, Error> {
        let began = Instant::now();
        Self::until(plan, ledger, |_| began.elapsed() > time)
    }

    /// Plays this many samples, so that what is found does not depend on the machine's speed.
    pub(crate) fn of_samples(plan: &Plan, ledger: &Ledger, samples: usize) -> Result<Self, Error> {
        Self::until(plan, ledger, |played| played >= samples)
    }

    fn until(plan: &Plan, ledger: &Ledger, is_enough: impl Fn(usize) -> bool) -> Result<Self, Error> {
        let mut worker = Worker::new(plan)?;
        let mut scattered: Vec<_> = ledger.total(&plan.experiment).probes.into_iter().collect();
        scattered.sort_by_key(|&(start, _)| start.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut played = 0;
        for (start, digest) in scattered {
            let Some(games) = probes::within(&plan.experiment, start..ledger.games().end).next() else {
                return Ok(Self::Differs(start));
            };
            if worker.play(games)?.tally.probes.get(&start) != Some(&digest) {
                return Ok(Self::Differs(start));
            }
            played += 1;
            if is_enough(played) {
                break;
            }
        }
        Ok(Self::Agrees(played))
    }
}
