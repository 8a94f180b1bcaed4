//! Chooses a faster way of playing than the plain one, where a strategy has one.

use gunnery_engine::Referee;
use gunnery_strategies::{LockstepPlayer, LockstepResult, ShotLog, Strategy};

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
    let rules = &conditions.rules;
    match LockstepPlayer::new(rules, &[strategy], conditions.simd) {
        Some(lockstep) => {
            let log = conditions.keeps_shots.then(|| ShotLog::new(rules));
            Ok(Some(Box::new(InLockstep { lockstep, finishes: Vec::new(), log })))
        }
        None => Ok(BatchedRunner::start(strategy, rules)?.map(|batched| Box::new(batched) as _)),
    }
}

/// Bit-sliced, hundreds of games at a time.
struct InLockstep {
    lockstep: LockstepPlayer,
    finishes: Vec<LockstepResult>,
    /// If the shots are to be kept.
    log: Option<ShotLog>,
}

impl Runner for InLockstep {
    fn play(
        &mut self,
        conditions: &Conditions,
        batch: &FleetBatch,
        series: &mut Series,
    ) -> Result<(), GameFault> {
        self.lockstep
            .play(&[&batch.packed], &cancel::requested, &mut self.finishes, self.log.as_mut())
            .map_err(|fault| (None, fault))?;
        LockstepResult::add_scores(&self.finishes, &conditions.rules, &mut series.scores);
        let Some(log) = &self.log else { return Ok(()) };
        // The lanes keep no answers, so the plain referee gives those again.
        let (rules, mut referee) = (&conditions.rules, None);
        for (position, (game, fleet, _)) in batch.iter().enumerate() {
            let referee: &mut Referee = referee.get_or_insert_with(|| Referee::new(rules, &fleet));
            referee.restart(&fleet);
            for volley in log.cells(position).chunks(rules.full_volley()) {
                referee.fire(volley).map_err(|fault| (Some(game), fault))?;
            }
            series.histories.push(referee.history().clone());
        }
        Ok(())
    }

    /// A round costs the same however many lanes are empty.
    fn fewest_games(&self) -> usize {
        8
    }
}
