//! A run for each combination of some values.

mod check;
mod points;
mod table;

use std::collections::{BTreeMap, HashMap};

pub(super) use table::table;

use super::{Played, Vary};
use crate::{Experiment, Message, Results, input::RulesFile};

/// The values whose combinations a sweep plays.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// Each key, with its values.
    pub vary: Vec<Vary>,
    /// For a varied option, the strategies that lack it, and so play unchanged at each of its values.
    pub(crate) lacking: BTreeMap<String, Vec<String>>,
    /// The rules of each file that `rules` is varied over, by path. A path that is not here is read from the disk.
    pub(crate) rule_files: BTreeMap<String, RulesFile>,
}

/// One combination of a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SweepPoint {
    /// The value of each varied key, in their order.
    pub values: Vec<String>,
    /// The run that was played with them.
    pub results: Results,
}

impl Grid {
    /// The figures of each combination that has games.
    pub(super) fn results(&self, run: &Experiment, trials: &[Played]) -> Vec<SweepPoint> {
        let played = trials.iter().filter(|it| it.ledger.count() > 0);
        let by_name: HashMap<_, _> = played.map(|it| (&it.trial.name, it)).collect();
        let point = |values: Vec<String>| {
            Some(SweepPoint { results: by_name.get(&self.name(&values))?.results(), values })
        };
        self.own_points(run).map(|number| self.values(number)).filter_map(point).collect()
    }

    /// How another sweep over the same values differs from this one, if it does.
    pub(super) fn difference_behind_values(&self, other: &Self) -> Option<String> {
        let rules = (self.rule_files != other.rule_files).then_some("a rules file has changed");
        rules
            .or((self.lacking != other.lacking).then_some("its strategies had other options"))
            .map(String::from)
    }
}

/// Each different caveat of the points, once.
pub(super) fn caveats(points: &[SweepPoint]) -> Vec<Message> {
    let mut caveats = Vec::new();
    for caveat in points.iter().flat_map(|point| point.results.caveats()) {
        if !caveats.contains(&caveat) {
            caveats.push(caveat);
        }
    }
    let estimates = |point: &&SweepPoint| point.results.estimate_notes().next().is_some();
    caveats.extend(points.iter().find(estimates).map(|point| {
        let (count, first) = (points.iter().filter(estimates).count(), point.values.join(" "));
        message!(
            "At {count} of the points, first at {first}, a strategy used a seeded estimate where the exact answer was out of reach."
        )
    }));
    caveats
}
