use serde::{Deserialize, Serialize};

use super::add_each;
use crate::{
    arena::{StandardErrors, Transcript},
    stats::Wins,
};

/// One pairing's duels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuelTally {
    pub(crate) wins: Wins,
    pub(crate) first_mover_wins: u64,
    pub(crate) faults: [u64; 2],
    pub(crate) estimated: [u64; 2],
    /// The side that won each game of the probes, as a digit. From these a tournament's probes can be made anew.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) probe_winners: String,
    /// Game 0, and the first game that was forfeited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) transcripts: Vec<Transcript>,
    #[serde(default, skip_serializing_if = "StandardErrors::is_empty")]
    pub(crate) standard_errors: StandardErrors,
}

impl DuelTally {
    /// Adds the games that come next.
    pub(super) fn append(&mut self, next: &Self) {
        self.wins.merge(&next.wins);
        self.first_mover_wins += next.first_mover_wins;
        add_each(&mut self.faults, &next.faults);
        add_each(&mut self.estimated, &next.estimated);
        self.probe_winners += &next.probe_winners;
        self.add_transcripts(&next.transcripts);
        self.standard_errors.append(&next.standard_errors);
    }

    /// Keeps those of the next games' transcripts that are still wanted.
    pub(crate) fn add_transcripts(&mut self, next: &[Transcript]) {
        for transcript in next {
            if self.transcripts.iter().all(|kept| kept.fault.is_none()) {
                self.transcripts.push(transcript.clone());
            }
        }
    }
}
