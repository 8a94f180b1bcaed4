//! The ways of playing. Each turns a batch of games into the same series, at a different speed.

use gunnery_engine::Fault;

use super::{Conditions, Series, attacker::Attacker, fleet_batch::FleetBatch};

/// A fault, with its game if it belongs to one.
pub(super) type GameFault = (Option<u64>, Fault);

/// A way of playing one strategy's solo games.
pub(super) trait Runner {
    /// Adds the games of a batch to an empty series.
    fn play(
        &mut self,
        conditions: &Conditions,
        batch: &FleetBatch,
        series: &mut Series,
    ) -> Result<(), GameFault>;

    /// With fewer games than this in a batch, the plain form is quicker.
    fn fewest_games(&self) -> usize {
        1
    }
}

impl Runner for Attacker {
    fn play(
        &mut self,
        conditions: &Conditions,
        batch: &FleetBatch,
        series: &mut Series,
    ) -> Result<(), GameFault> {
        batch.iter().try_for_each(|(game, fleet, key)| {
            let ending = self.solo(conditions.starts_match(game), &fleet, key);
            self.count_corrections(&mut series.corrections);
            series.push(conditions, ending, self.history()).map_err(|fault| (Some(game), fault))
        })
    }
}
