//! The textbook strategies, played hundreds of games at a time.
//!
//! The games are *bit-sliced*. A vector holds one bit for each game, its *lane*: a board is a vector for each cell, and a number is a
//! vector for each binary digit. Games then need no shifts and no branches, and any board size costs only
//! its area. Each piece here mirrors a plain one, and the tests hold the two to the same shots.
//!
//! ```text
//!                 lane 0   lane 1   lane 2  ...
//!   hit at A1       0        1        0          one vector
//!   hit at A2       1        1        0          the next
//! ```

mod best;
mod bits;
mod density;
mod flags;
mod grid;
mod hunt;
mod known;
mod lanes;
mod level;
mod number;
mod packed_games;
mod pick;
mod quads;
mod referee;
mod shape_wrecks;
mod shaped_fleet;
mod shooter;
mod short_fleet;
mod shot_log;
mod side;
mod stream;
#[cfg(test)]
mod tests;
mod vector;
mod view;
mod wreck;
mod wreck_search;

use std::cell::LazyCell;

use bits::{Bits, kernel};
use gunnery_engine::{Fault, Key, PackedFleets, Rules, Sampler, Wrecks};
pub use lanes::LockstepResult;
use lanes::{AnyLanes, Lanes};
pub use packed_games::PackedGames;
pub use shot_log::ShotLog;
use vector::with_bits;

use crate::{Simd, Strategy, textbook::Textbook};

/// Plays one strategy alone, or two against each other in Salvo. It is not part of the supported interface.
pub struct LockstepPlayer(LazyCell<Box<dyn AnyLanes>, MakeLanes>);

/// The lanes are made when they first play, which in a short run they never do.
type MakeLanes = Box<dyn FnOnce() -> Box<dyn AnyLanes>>;

impl LockstepPlayer {
    /// The lockstep form of some strategies, in the order that they move, if they all have one under these rules.
    pub fn new(rules: &Rules, strategies: &[&Strategy], simd: Simd) -> Option<Self> {
        let forms: Vec<Textbook> =
            strategies.iter().map(|strategy| strategy.textbook).collect::<Option<_>>()?;
        let rules = can_play(rules).then(|| rules.clone())?;
        with_bits!(simd, bits => {
            let make: MakeLanes = Box::new(move || Box::new(Lanes::new(&rules, &forms, bits)));
            Self(LazyCell::new(make))
        })
    }

    /// [`Sampler::sample_many`], compiled for an instruction set.
    pub fn place(sampler: &Sampler, keys: &[Key], fleets: &mut PackedFleets, simd: Simd) -> bool {
        with_bits!(simd, bits => kernel!(bits, sampler.sample_many(keys, fleets))).unwrap_or(false)
    }

    /// Plays every game of the batches, one for each strategy, unless `stop` interrupts. A log is for solo games.
    pub fn play(
        &mut self,
        packed: &[&PackedGames],
        stop: &dyn Fn() -> bool,
        finish: &mut Vec<LockstepResult>,
        log: Option<&mut ShotLog>,
    ) -> Result<(), Fault> {
        self.0.play(packed, stop, finish, log)
    }
}

/// Lanes play lines under any rules. They play shapes that sink by their last cell and show nothing else of themselves,
/// as far as their counters reach.
fn can_play(rules: &Rules) -> bool {
    let is_secretive =
        !rules.has_heads() && !rules.answers().names_hits() && rules.wrecks() == Wrecks::Hidden;
    let places_over_a_cell: usize =
        rules.ships().iter().map(|&kind| rules.forms(kind).len() * kind.length()).sum();
    let fits = rules.kinds().iter().all(|kind| kind.length() < 1 << referee::LENGTH_DIGITS)
        && places_over_a_cell < 1 << density::MOST_DIGITS;
    !rules.has_shapes() || is_secretive && fits
}
