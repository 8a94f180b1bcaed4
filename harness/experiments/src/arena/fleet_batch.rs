use std::ops::Range;

use gunnery_engine::{Fault, Fleet, Key, Keys, PackedFleets, Purpose, Rules};
use gunnery_strategies::{LockstepPlayer, PackedGames};

use super::{Conditions, defender::Defender};

/// The fleets that one seat fires at in consecutive games, and its keys. Any number of strategies can play them.
pub(super) struct FleetBatch {
    pub(super) games: Range<u64>,
    pub(super) fleets: PackedFleets,
    pub(super) keys: Vec<Key>,
    /// The same games, packed for lockstep play.
    pub(super) packed: PackedGames,
}

impl FleetBatch {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            games: 0..0,
            fleets: PackedFleets::new(rules),
            keys: Vec::new(),
            packed: PackedGames::new(rules),
        }
    }

    /// Places the fleets with a defender that learns nothing between them. A fault comes with its game.
    pub(super) fn fill(
        &mut self,
        conditions: &Conditions,
        defender: &mut Defender,
        seat: u8,
        games: Range<u64>,
    ) -> Result<(), (u64, Fault)> {
        self.games = 0..0;
        let count = (games.end - games.start) as usize;
        let make_keys = |keys: &mut Vec<Key>, purpose| {
            keys.clear();
            Keys::new(conditions.seed, purpose, games.start).append_to(keys, count);
        };
        make_keys(&mut self.keys, Purpose::Fleet(seat));
        let place = |sampler| LockstepPlayer::place(sampler, &self.keys, &mut self.fleets, conditions.simd);
        if !defender.sampler().is_some_and(place) {
            self.fleets.clear();
            for (game, &key) in games.clone().zip(&self.keys) {
                let fleet = defender.place(conditions, conditions.starts_match(game), (seat, game), key);
                self.fleets.push(&fleet.map_err(|fault| (game, fault))?);
            }
        }
        make_keys(&mut self.keys, Purpose::Shots(seat));
        self.packed.fill(&self.keys, &self.fleets, conditions.simd);
        self.games = games;
        Ok(())
    }

    /// Each game's number, fleet and key.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u64, Fleet, Key)> {
        self.games
            .clone()
            .zip(self.fleets.iter())
            .zip(&self.keys)
            .map(|((game, fleet), &key)| (game, fleet, key))
    }
}
