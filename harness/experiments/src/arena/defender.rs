use std::sync::Arc;

use gunnery_engine::{Debrief, Fault, Fleet, Key, Placer, Rules, Sampler, Stream};
use gunnery_strategies::Placement;

use super::{PlayerFault, guard};
use crate::cancel;

/// The hiding half of a player, as one thread drives it from game to game.
pub(super) struct Defender {
    placer: Box<dyn Placer>,
    /// The engine's own sampler needs no guard and no check of its fleets.
    sampler: Option<Arc<Sampler>>,
    in_match: bool,
}

impl Defender {
    pub(super) fn start(rules: &Rules, placement: &Placement) -> Result<Self, PlayerFault> {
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
