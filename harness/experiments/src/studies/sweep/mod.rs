//! A run for each combination of some values.

mod check;
mod points;
mod table;

pub(super) use check::check;
pub(super) use points::{Point, own_points, points};
pub(super) use table::table;

use super::{Study, trials::Trials};
use crate::{Error, Results};

/// One combination of a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The value of each varied key, in their order.
    pub values: Vec<String>,
    /// The run that was played with them.
    pub results: Results,
}

pub(super) fn conduct(
    study: &Study,
    trials: &mut dyn Trials,
    found: &mut Vec<SweepPoint>,
) -> Result<(), Error> {
    for Point { values, trial } in points(study)? {
        let played = trials.play(&trial);
        let (ledger, ended) = match played {
            Ok(ledger) => (Some(ledger), Ok(())),
            Err(error) => (trials.unfinished(&trial), Err(error)),
        };
        found.extend(
            ledger.map(|ledger| SweepPoint { values, results: Results::new(&trial.experiment, &ledger) }),
        );
        ended?;
    }
    Ok(())
}

/// Each different caveat of the points, once.
pub(super) fn caveats(points: &[SweepPoint]) -> Vec<String> {
    let mut caveats = Vec::new();
    for caveat in points.iter().flat_map(|point| point.results.caveats()) {
        if !caveats.contains(&caveat) {
            caveats.push(caveat);
        }
    }
    let estimates = |point: &&SweepPoint| point.results.estimate_notes().next().is_some();
    caveats.extend(points.iter().find(estimates).map(|point| {
        let (count, first) = (points.iter().filter(estimates).count(), point.values.join(" "));
        format!(
            "At {count} of the points, first at {first}, a strategy used a seeded estimate where the exact answer was out of reach."
        )
    }));
    caveats
}
