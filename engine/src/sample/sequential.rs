//! The method of most other programs: drop one ship after another, and retry only the one that clashed.

use super::footprint::{Footprint, footprints};
use crate::{Bitboard, Place, Rules, Stream, with_width};

/// How often a fleet is begun, if its ships keep running out of room.
const TRIES: usize = 100;
/// The clashes after which it is worth looking whether the ship has any room.
const CLASHES_BEFORE_CHECK: usize = 64;

pub(super) trait SequentialSampler: Send + Sync {
    /// Writes the places of a legal fleet, unless every try ran out of room.
    fn lay(&self, stream: &mut Stream, places: &mut [Place]) -> bool;
}

pub(super) fn sequential_sampler(rules: &Rules) -> Box<dyn SequentialSampler> {
    with_width!(rules.board(), W => Box::new(footprints::<W>(rules).collect::<Vec<_>>()))
}

impl<const W: usize> SequentialSampler for Vec<Vec<Footprint<W>>> {
    fn lay(&self, stream: &mut Stream, places: &mut [Place]) -> bool {
        (0..TRIES).any(|_| {
            let mut taken = Bitboard::EMPTY;
            self.iter().zip(&mut *places).all(|(footprints, place)| {
                let Some(footprint) = free_footprint(footprints, taken, stream) else { return false };
                (*place, taken) = (footprint.place, taken | footprint.berth);
                true
            })
        })
    }
}

#[inline]
fn free_footprint<'a, const W: usize>(
    footprints: &'a [Footprint<W>],
    taken: Bitboard<W>,
    stream: &mut Stream,
) -> Option<&'a Footprint<W>> {
    let is_free = |footprint: &&Footprint<W>| !footprint.cells.intersects(taken);
    loop {
        let drawn =
            (0..CLASHES_BEFORE_CHECK).map(|_| &footprints[stream.below(footprints.len())]).find(is_free);
        if drawn.is_some() || !footprints.iter().any(|footprint| is_free(&footprint)) {
            return drawn;
        }
    }
}
