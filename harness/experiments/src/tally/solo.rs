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
    /// The shots at each line of a file of fleets, in the slots of [`FleetSlots`](super::FleetSlots).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_fleet: Vec<u64>,
}

impl SoloTally {
    /// The shots, by independent units.
    pub(crate) fn units(&self, experiment: &Experiment) -> Clusters {
        if experiment.match_length == 1 { self.shots.as_units() } else { self.matches.clone() }
    }

    /// Adds the games that come next, but for their shots by fleet.
    pub(super) fn append(&mut self, next: &Self) {
        self.shots.merge(&next.shots);
        self.matches.merge(&next.matches);
        self.faults += next.faults;
        self.estimated += next.estimated;
    }
}
