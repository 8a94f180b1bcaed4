use gunnery_engine::{Debrief, Fault, Fleet, Key, Placer, Rules, Sampler, Shuffle, Stream};
use gunnery_strategies::Placement;

use super::{Conditions, PlayerFault, guard};
use crate::cancel;

/// The hiding half of a player, as one thread drives it from game to game.
pub(super) struct Defender {
    placer: Box<dyn Placer>,
    placement: Placement,
    /// The order of its list for the last seed and seat, which is slow to make for every game.
    shuffle: Option<((u64, u8), Option<Shuffle>)>,
    in_match: bool,
}

impl Defender {
    pub(super) fn start(rules: &Rules, placement: &Placement) -> Result<Self, PlayerFault> {
        Ok(Self {
            placer: guard::placer(placement, rules)?,
            placement: placement.clone(),
            shuffle: None,
            in_match: false,
        })
    }

    /// The engine's sampler, if the fleets are its own and play is not to stop. It needs no guard and no check.
    #[inline]
    pub(super) fn sampler(&self) -> Option<&Sampler> {
        self.placement.sampler().map(AsRef::as_ref).filter(|_| !cancel::requested())
    }

    /// Hides the fleet that a seat fires at in a game.
    #[inline]
    pub(super) fn place(
        &mut self,
        conditions: &Conditions,
        new_match: bool,
        (seat, game): (u8, u64),
        key: Key,
    ) -> Result<Fleet, Fault> {
        if let Some(sampler) = self.sampler() {
            return sampler.try_sample(game, &mut Stream::new(key));
        }
        if !std::mem::take(&mut self.in_match) || new_match {
            self.placer.begin_match()?;
        }
        let entry = self.shuffle(conditions, seat).map_or(game, |shuffle| shuffle.entry(game));
        let fleet = self.placer.place(&conditions.rules, entry, &mut Stream::new(key))?;
        self.in_match = true;
        Ok(fleet)
    }

    fn shuffle(&mut self, &Conditions { seed, order, .. }: &Conditions, seat: u8) -> Option<Shuffle> {
        self.shuffle.take_if(|(made_for, _)| *made_for != (seed, seat));
        self.shuffle.get_or_insert_with(|| ((seed, seat), self.placement.shuffle(seed, seat, order))).1
    }

    pub(super) fn end_game(&mut self, debrief: &Debrief<'_>) -> Result<(), Fault> {
        self.placer.end_game(debrief).inspect_err(|_| self.in_match = false)
    }
}
