//! The two halves of a player, as one thread drives them from game to game.

use std::sync::Arc;

use gunnery_engine::{Attack, Debrief, Fault, Fleet, Gunner, Key, Placer, Rules, Sampler, Score, Stream};
use gunnery_strategies::{Finish, Lockstep, Placement, Strategy};

use super::{Conditions, Foul, batch::Batch, guard};
use crate::cancel;

/// A gunner and its referee.
pub(super) struct Gun {
    pub(super) attack: Attack,
    /// Whether a match is under way that the next game can continue.
    in_match: bool,
    lockstep: Option<Lockstep>,
    finishes: Vec<Finish>,
}

impl Gun {
    /// Starts a strategy on this thread, in both its forms if it has two.
    pub(super) fn start(conditions: &Conditions, strategy: &Strategy) -> Result<Self, Foul> {
        let rules = &conditions.rules;
        let lockstep = Lockstep::new(rules, &[strategy], conditions.simd);
        Ok(Self { lockstep, ..Self::plain(rules, guard::gunner(strategy, rules)?) })
    }

    pub(super) fn plain(rules: &Rules, gunner: Box<dyn Gunner>) -> Self {
        Self { attack: Attack::new(rules, gunner), in_match: false, lockstep: None, finishes: Vec::new() }
    }

    pub(super) fn has_lockstep(&self) -> bool {
        self.lockstep.is_some()
    }

    /// Plays all the solo games of a batch together, if the strategy has a lockstep form.
    pub(super) fn in_lockstep(
        &mut self,
        rules: &Rules,
        batch: &Batch,
    ) -> Option<Result<impl Iterator<Item = Score>, Fault>> {
        let played = self.lockstep.as_mut()?.play(&[&batch.deck], &cancel::requested, &mut self.finishes);
        Some(played.map(|()| self.finishes.iter().map(|finish| Score::solo(rules, finish.shots.into()))))
    }

    pub(super) fn begin(&mut self, fleet: &Fleet, key: Key) -> Result<(), Fault> {
        if !self.in_match {
            self.attack.parts().0.begin_match()?;
            self.in_match = true;
        }
        self.attack.begin(fleet, key)
    }

    /// Plays a whole game with no opponent.
    pub(super) fn solo(&mut self, new_match: bool, fleet: &Fleet, key: Key) -> Result<Score, Fault> {
        self.in_match &= !new_match;
        let mut play = || {
            self.begin(fleet, key)?;
            let score = self.attack.finish()?;
            let (gunner, shots) = self.attack.parts();
            gunner.end_game(&Debrief::default().with_attack(fleet, shots))?;
            Ok(score)
        };
        play().map_err(|fault| self.abandon(fault))
    }

    /// Makes the next game start a match.
    pub(super) fn end_match(&mut self) {
        self.in_match = false;
    }

    /// Ends the game, and the gunner's memory of the match, after its fault.
    pub(super) fn abandon(&mut self, fault: Fault) -> Fault {
        self.end_match();
        self.attack.parts().0.abandon(fault)
    }

    pub(super) fn estimated(&mut self) -> bool {
        self.attack.parts().0.estimated()
    }
}

/// A placer.
pub(super) struct Hider {
    placer: Box<dyn Placer>,
    /// The engine's own sampler needs no guard and no check of its fleets.
    sampler: Option<Arc<Sampler>>,
    in_match: bool,
}

impl Hider {
    pub(super) fn start(rules: &Rules, placement: &Placement) -> Result<Self, Foul> {
        Ok(Self {
            placer: guard::placer(placement, rules)?,
            sampler: placement.sampler().cloned(),
            in_match: false,
        })
    }

    /// The engine's sampler, if the fleets are its own and play is not to stop.
    #[inline]
    pub(super) fn sampler(&self) -> Option<&Sampler> {
        self.sampler.as_deref().filter(|_| !cancel::requested())
    }

    #[inline]
    pub(super) fn place(
        &mut self,
        new_match: bool,
        rules: &Rules,
        game: u64,
        key: Key,
    ) -> Result<Fleet, Fault> {
        if let Some(sampler) = self.sampler() {
            return Ok(sampler.sample(game, &mut Stream::new(key)));
        }
        if !std::mem::take(&mut self.in_match) || new_match {
            self.placer.begin_match()?;
        }
        let fleet = self.placer.place(rules, game, &mut Stream::new(key))?;
        self.in_match = true;
        Ok(fleet)
    }

    pub(super) fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.placer.end_game(debrief).inspect_err(|_| self.in_match = false)
    }
}
