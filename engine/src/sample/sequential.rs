//! The method of most other programs: drop one ship after another, and retry only the one that clashed.

use super::footprint::{Footprints, footprints};
use crate::{Bitboard, Place, Rules, Stream, with_width};

/// The clashes after which it is worth looking whether the ship has any room.
const CLASHES_BEFORE_CHECK: usize = 64;

/// A way to lay one ship after another. It is not part of the supported interface.
pub trait SequentialSampler: Send + Sync {
    /// Begins a fleet from each of at most [`FLEETS_AT_ONCE`] streams, and writes their places one after another.
    /// Returns a bit for each fleet where a ship found no room. The others must be legal.
    fn try_each(&self, streams: &mut [Stream], places: &mut [Place]) -> u64;
}

/// Each ship waits for the one before, so a processor is kept busy only by several fleets.
/// It is not part of the supported interface.
pub const FLEETS_AT_ONCE: usize = 8;

/// How often a fleet is begun, if its ships keep running out of room. It is not part of the supported interface.
pub const SEQUENTIAL_TRIES: usize = 100;

impl dyn SequentialSampler {
    /// Writes the places of a legal fleet, unless every try ran out of room.
    pub(super) fn lay(&self, stream: &mut Stream, places: &mut [Place]) -> bool {
        (0..SEQUENTIAL_TRIES).any(|_| self.try_each(std::slice::from_mut(stream), places) == 0)
    }
}

pub(super) fn sequential_sampler(rules: &Rules) -> Box<dyn SequentialSampler> {
    with_width!(rules.board(), W => Box::new(Anywhere::<W>(footprints(rules))))
}

struct Anywhere<const W: usize>(Vec<Footprints<W>>);

impl<const W: usize> SequentialSampler for Anywhere<W> {
    fn try_each(&self, streams: &mut [Stream], places: &mut [Place]) -> u64 {
        let mut failed = 0;
        for (fleet, (stream, places)) in streams.iter_mut().zip(places.chunks_mut(self.0.len())).enumerate() {
            let mut taken = Bitboard::EMPTY;
            let is_laid = self.0.iter().zip(places).all(|(footprints, place)| {
                let Some(index) = free_place(footprints, taken, stream) else { return false };
                (*place, taken) = (footprints.places[index], taken | footprints.denies[index].0);
                true
            });
            failed |= u64::from(!is_laid) << fleet;
        }
        failed
    }
}

#[inline]
fn free_place<const W: usize>(
    footprints: &Footprints<W>,
    taken: Bitboard<W>,
    stream: &mut Stream,
) -> Option<usize> {
    let places = footprints.needs.len();
    let is_free = |&index: &usize| !footprints.needs[index].0.intersects(taken);
    loop {
        let drawn = (0..CLASHES_BEFORE_CHECK).map(|_| stream.below(places)).find(is_free);
        if drawn.is_some() || !(0..places).any(|index| is_free(&index)) {
            return drawn;
        }
    }
}
