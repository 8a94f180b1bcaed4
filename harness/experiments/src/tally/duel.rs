use serde::{Deserialize, Serialize};

use super::add_each;
use crate::stats::Wins;

/// One pairing's duels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuelTally {
    pub(crate) wins: Wins,
    pub(crate) first_mover_wins: u64,
    pub(crate) faults: [u64; 2],
    pub(crate) estimated: [u64; 2],
}

impl DuelTally {
    /// Adds the games that come next.
    pub(super) fn append(&mut self, next: &Self) {
        self.wins.merge(&next.wins);
        self.first_mover_wins += next.first_mover_wins;
        add_each(&mut self.faults, &next.faults);
        add_each(&mut self.estimated, &next.estimated);
    }
}
