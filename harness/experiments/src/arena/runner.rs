//! The ways of playing. Each turns a batch of games into the same series, at a different speed.

use gunnery_engine::{Fault, Score};
use gunnery_strategies::{LockstepPlayer, LockstepResult, Strategy};

use super::{Conditions, PlayerFault, Series, attacker::Attacker, batch::Batch, batched::Batched};
use crate::cancel;

/// A fault, with its game if it belongs to one.
pub(super) type GameFault = (Option<u64>, Fault);

/// A way of playing one strategy's solo games.
pub(super) trait Runner {
    /// Adds the games of a batch to an empty series.
    fn play(&mut self, conditions: &Conditions, batch: &Batch, series: &mut Series) -> Result<(), GameFault>;

    /// With fewer games than this in a batch, the plain form is quicker.
    fn fewest_games(&self) -> usize {
        1
    }
}

/// A way that is faster than turn by turn, if the strategy has one that suits the conditions.
pub(super) fn faster(
    conditions: &Conditions,
    strategy: &Strategy,
) -> Result<Option<Box<dyn Runner>>, PlayerFault> {
    if conditions.uses_memory(strategy.remembers()) {
        return Ok(None);
    }
    let lockstep = || LockstepPlayer::new(&conditions.rules, &[strategy], conditions.simd);
    match (!conditions.keeps_shots).then(lockstep).flatten() {
        Some(lockstep) => Ok(Some(Box::new(InLockstep { lockstep, finishes: Vec::new() }))),
        None => Ok(Batched::start(strategy, &conditions.rules)?.map(|batched| Box::new(batched) as _)),
    }
}

/// Turn by turn, one game after another. Every strategy can be played so, bots included.
impl Runner for Attacker {
    fn play(&mut self, conditions: &Conditions, batch: &Batch, series: &mut Series) -> Result<(), GameFault> {
        batch.iter().try_for_each(|(game, fleet, key)| {
            let ending = self.solo(conditions.starts_match(game), &fleet, key);
            series.push(conditions, ending, self.history()).map_err(|fault| (Some(game), fault))
        })
    }
}

/// Bit-sliced, hundreds of games at a time. It keeps only their lengths.
struct InLockstep {
    lockstep: LockstepPlayer,
    finishes: Vec<LockstepResult>,
}

impl Runner for InLockstep {
    fn play(&mut self, conditions: &Conditions, batch: &Batch, series: &mut Series) -> Result<(), GameFault> {
        self.lockstep
            .play(&[&batch.packed], &cancel::requested, &mut self.finishes)
            .map_err(|fault| (None, fault))?;
        series
            .scores
            .extend(self.finishes.iter().map(|finish| Score::solo(&conditions.rules, finish.shots.into())));
        Ok(())
    }

    /// A round costs the same however many lanes are empty.
    fn fewest_games(&self) -> usize {
        8
    }
}
