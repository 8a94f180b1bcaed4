use serde::{Deserialize, Serialize};

use crate::{
    Experiment,
    stats::{Clusters, Histogram},
};

/// One strategy's solo games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SoloTally {
    pub(crate) shots: Histogram,
    /// Left empty when each game is a match, since the histogram then says it all.
    pub(crate) matches: Clusters,
    pub(crate) faults: u64,
    pub(crate) estimated: u64,
    /// The shots at each line of a file of fleets, from the line of the range's first game on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_fleet: Vec<u64>,
}

impl SoloTally {
    /// The shots, by independent units.
    pub(crate) fn units(&self, experiment: &Experiment) -> Clusters {
        if experiment.match_length == 1 { self.shots.as_units() } else { self.matches.clone() }
    }

    /// Adds the shots of the game at this position in the range, for a file of so many lines.
    #[inline]
    pub(crate) fn add_by_fleet(&mut self, position: u64, lines: u64, shots: u64) {
        match self.by_fleet.get_mut((position % lines) as usize) {
            Some(total) => *total += shots,
            None => self.by_fleet.push(shots),
        }
    }

    /// Adds the games that come next.
    pub(super) fn append(&mut self, next: &Self, lines: u64) {
        for (position, &shots) in (self.shots.games()..).zip(&next.by_fleet) {
            self.add_by_fleet(position, lines, shots);
        }
        self.shots.merge(&next.shots);
        self.matches.merge(&next.matches);
        self.faults += next.faults;
        self.estimated += next.estimated;
    }
}
