//! Plays ranges of game numbers on one thread. Game N depends on the conditions, the players and N alone.

mod batch;
mod duels;
mod foul;
mod guard;
mod record;
mod shortcut;
mod side;
mod solos;
mod table;

use std::ops::Range;

pub use duels::{Bout, Duels, Player};
pub use foul::Foul;
pub use guard::claim_panic;
use gunnery_engine::Rules;
use gunnery_strategies::Simd;
pub use record::{Record, Step};
pub use solos::{Series, Solos};

/// The games placed and played at a time. Lanes idle as a batch ends, and a larger one would leave the cache.
pub const BATCH: u64 = 8192;

/// What all the games of an experiment share.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub rules: Rules,
    pub seed: u64,
    /// Games 0 to `match_length - 1` are the first match, and so on.
    pub match_length: u64,
    pub simd: Simd,
    /// Whether a fault loses the game, where otherwise it stops the experiment.
    pub forfeit: bool,
}

impl Conditions {
    /// Whether a player that `remembers` has any earlier game to remember.
    fn uses_memory(&self, remembers: bool) -> bool {
        remembers && self.match_length > 1
    }

    fn starts_match(&self, game: u64) -> bool {
        self.match_length == 1 || game.is_multiple_of(self.match_length)
    }

    /// The games to play in order to reach this one.
    fn lead_up(&self, game: u64, remembers: bool) -> Range<u64> {
        let first = if remembers { game - game % self.match_length } else { game };
        first..game + 1
    }
}
