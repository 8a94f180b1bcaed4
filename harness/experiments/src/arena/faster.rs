//! Chooses a faster way of playing than the plain one, where a strategy has one.

use gunnery_strategies::{LockstepPlayer, LockstepResult, Strategy};

use super::{
    Conditions, PlayerFault, Series,
    batched::BatchedRunner,
    fleet_batch::FleetBatch,
    runner::{GameFault, Runner},
};
use crate::cancel;

/// A way that is faster than turn by turn, if the strategy has one that suits the conditions.
pub(super) fn runner(
    conditions: &Conditions,
    strategy: &Strategy,
) -> Result<Option<Box<dyn Runner>>, PlayerFault> {
    if conditions.uses_memory(strategy.remembers()) {
        return Ok(None);
    }
    let lockstep = || LockstepPlayer::new(&conditions.rules, &[strategy], conditions.simd);
    match (!conditions.keeps_shots).then(lockstep).flatten() {
        Some(lockstep) => Ok(Some(Box::new(InLockstep { lockstep, finishes: Vec::new() }))),
        None => Ok(BatchedRunner::start(strategy, &conditions.rules)?.map(|batched| Box::new(batched) as _)),
    }
}

/// Bit-sliced, hundreds of games at a time. It keeps only their lengths.
struct InLockstep {
    lockstep: LockstepPlayer,
    finishes: Vec<LockstepResult>,
}

impl Runner for InLockstep {
    fn play(
        &mut self,
        conditions: &Conditions,
        batch: &FleetBatch,
        series: &mut Series,
    ) -> Result<(), GameFault> {
        self.lockstep
            .play(&[&batch.packed], &cancel::requested, &mut self.finishes)
            .map_err(|fault| (None, fault))?;
        LockstepResult::add_scores(&self.finishes, &conditions.rules, &mut series.scores);
        Ok(())
    }

    /// A round costs the same however many lanes are empty.
    fn fewest_games(&self) -> usize {
        8
    }
}
