//! The method of most other programs: drop one ship after another, and retry only the one that clashed.

use super::spot::{Spot, spots};
use crate::{Bitboard, Place, Rules, Stream, with_width};

/// How often a fleet is begun, if its ships keep running out of room.
const TRIES: usize = 100;
/// The clashes after which it is worth looking whether the ship has any room.
const PATIENCE: usize = 64;

pub(super) trait Sequence: Send + Sync {
    /// Writes the places of a legal fleet, unless every try ran out of room.
    fn lay(&self, stream: &mut Stream, places: &mut [Place]) -> bool;
}

pub(super) fn sequence(rules: &Rules) -> Box<dyn Sequence> {
    with_width!(rules.board(), W => Box::new(spots::<W>(rules).collect::<Vec<_>>()))
}

impl<const W: usize> Sequence for Vec<Vec<Spot<W>>> {
    fn lay(&self, stream: &mut Stream, places: &mut [Place]) -> bool {
        (0..TRIES).any(|_| {
            let mut taken = Bitboard::EMPTY;
            self.iter().zip(&mut *places).all(|(spots, place)| {
                let Some(spot) = free_spot(spots, taken, stream) else { return false };
                (*place, taken) = (spot.place, taken | spot.berth);
                true
            })
        })
    }
}

#[inline]
fn free_spot<'a, const W: usize>(
    spots: &'a [Spot<W>],
    taken: Bitboard<W>,
    stream: &mut Stream,
) -> Option<&'a Spot<W>> {
    let is_free = |spot: &&Spot<W>| !spot.cells.intersects(taken);
    loop {
        let drawn = (0..PATIENCE).map(|_| &spots[stream.below(spots.len())]).find(is_free);
        if drawn.is_some() || !spots.iter().any(|spot| is_free(&spot)) {
            return drawn;
        }
    }
}
