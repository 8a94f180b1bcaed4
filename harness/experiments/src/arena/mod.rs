//! Plays ranges of game numbers on one thread. Game N depends on the conditions, the players and N alone.

mod attacker;
mod batched;
mod defender;
mod duel;
mod duel_batch;
mod duels;
mod duels_from_solos;
mod faster;
mod fault;
mod fleet_batch;
mod following;
mod guard;
mod handover;
mod player;
mod record;
mod runner;
mod series;
mod solos;
mod standard_errors;
mod transcript;
mod turns;

use std::{collections::BTreeMap, ops::Range};

pub(crate) use duel::Duel;
pub use duel_batch::DuelBatch;
pub use duels::{DuelSeries, Duels};
pub use fault::PlayerFault;
pub(crate) use following::follows;
#[cfg(feature = "gpu")]
pub(crate) use guard::catch;
pub use guard::claim_panic;
use gunnery_engine::{Fault, Keys, Purpose, Rules, Stream};
use gunnery_strategies::{Order, Simd};
pub use handover::Handover;
pub use player::Player;
pub use record::{Record, Step};
pub(crate) use series::Series;
pub use solos::Solos;
pub use standard_errors::StandardError;
pub(crate) use standard_errors::StandardErrors;
pub use transcript::Transcript;

use crate::Dealing;

/// The games placed and played at a time. Lanes idle as a batch ends, and a larger one would leave the cache.
pub const BATCH: u64 = 8192;

/// What all the games of an experiment share.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub rules: Rules,
    pub seed: u64,
    /// Games 0 to `match_length - 1` are the first match, and so on.
    pub match_length: u64,
    pub dealing: Dealing,
    /// How often each player has been dealt anew, by label.
    pub redealt: BTreeMap<String, u32>,
    /// How a list of fleets is taken, where its placement does not say.
    pub order: Order,
    pub simd: Simd,
    /// Whether a fault loses the game, where otherwise it stops the experiment.
    pub forfeit: bool,
    /// Whether someone reads the shots of solo games, or how many each side of a duel fired.
    pub keeps_shots: bool,
}

impl Conditions {
    /// Single games, in which a fault is not forfeited.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            seed,
            match_length: 1,
            dealing: Dealing::FreshForBots,
            redealt: BTreeMap::new(),
            order: Order::File,
            simd: Simd::best(),
            forfeit: false,
            keeps_shots: false,
        }
    }

    /// Those of one pairing's duels. Their dealing is either shared, or fresh from a seed of the pairing's own.
    fn of_pairing(&self, players: [&Player; 2]) -> Self {
        let has_bot = players.iter().any(|player| player.is_external());
        if self.dealing == Dealing::Shared || self.dealing == Dealing::FreshForBots && !has_bot {
            return Self { dealing: Dealing::Shared, ..self.clone() };
        }
        let mut labels = players.map(|Player { label, .. }| match self.redealt.get(label) {
            Some(times) => format!("{label}\t{times}"),
            None => label.clone(),
        });
        labels.sort_unstable();
        // Each byte goes through the cipher, so that no choice of a name gives another pairing's seed.
        let next = |seed, byte: u8| {
            Stream::new(Keys::new(seed, Purpose::Pairing, byte.into()).next_key()).next_u64()
        };
        let seed = labels.join("\n").bytes().fold(self.seed, next);
        Self { dealing: Dealing::Fresh, seed, ..self.clone() }
    }

    /// Whether a fault only loses its game.
    fn forfeits(&self, fault: &Fault) -> bool {
        self.forfeit && *fault != Fault::Interrupted
    }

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
