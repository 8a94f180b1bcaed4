use gunnery_engine::{Rules, Score};
use serde::{Deserialize, Serialize};

use super::{corrections::CorrectionTally, is_default};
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
    /// The turns of all the games. Left at 0 where they follow from the shots.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) turns: u64,
    pub(crate) faults: u64,
    pub(crate) estimated: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) corrections: CorrectionTally,
    /// The shots at each line of a file of fleets, in the slots of [`FleetSlots`](super::FleetSlots).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_fleet: Vec<u64>,
}

impl SoloTally {
    /// The shots, by independent units.
    pub(crate) fn units(&self, experiment: &Experiment) -> Clusters {
        if experiment.match_length == 1 { self.shots.as_units() } else { self.matches.clone() }
    }

    /// The turns of a game; 0 with no games.
    pub(crate) fn mean_turns(&self, rules: &Rules) -> f64 {
        match Score::follows_from_shots(rules) {
            true => self.shots.mean_of(|shots| Score::solo(rules, shots).turns.into()),
            false => self.turns as f64 / self.shots.games().max(1) as f64,
        }
    }

    /// Whether so many games of an experiment could have given it.
    pub(super) fn fits(&self, games: u64, experiment: &Experiment) -> bool {
        let (possible, most) = (
            experiment.rules.vital_cells()..=experiment.rules.open_cells(),
            experiment.rules.open_cells() as u64,
        );
        self.shots.iter().all(|(shots, count)| possible.contains(&shots) && count <= games)
            && self.shots.games() == games
            && self.matches.fits(if experiment.match_length == 1 { 0 } else { games }, most)
            && self.faults.max(self.estimated) <= games
            && self.corrections.fits(games)
            && self.by_fleet.iter().chain([&self.turns]).all(|&total| total <= games * most)
    }

    /// Adds the games that come next, but for their shots by fleet.
    pub(super) fn append(&mut self, next: &Self) {
        self.shots.merge(&next.shots);
        self.matches.merge(&next.matches);
        self.turns += next.turns;
        self.faults += next.faults;
        self.estimated += next.estimated;
        self.corrections.add(next.corrections.total());
    }
}
