//! The simple method: drop each ship anywhere, and discard the whole fleet at the first clash.
//!
//! Retrying only the ship that clashed would not be uniform.

use crate::{Bitboard, Fleet, Place, Rules, Stream, with_width};

pub(super) struct Discarder(Box<dyn Draw>);

impl Discarder {
    pub(super) fn new(rules: &Rules) -> Self {
        Self(with_width!(rules.board(), W => Box::new(Spots::<W>::new(rules))))
    }

    /// The first legal fleet in this many tries.
    #[inline]
    pub(super) fn draw(&self, tries: u64, stream: &mut Stream) -> Option<Fleet> {
        self.0.draw(tries, stream)
    }
}

trait Draw: Send + Sync {
    fn draw(&self, tries: u64, stream: &mut Stream) -> Option<Fleet>;
}

struct Spot<const W: usize> {
    place: Place,
    cells: Bitboard<W>,
    berth: Bitboard<W>,
}

/// For each ship, every spot where it fits on an empty board.
struct Spots<const W: usize>(Vec<Vec<Spot<W>>>);

impl<const W: usize> Spots<W> {
    fn new(rules: &Rules) -> Self {
        let spot = |place: Place| {
            let cells = Bitboard::from(place);
            Spot { place, cells, berth: cells.berth(rules.touching()) }
        };
        Self(
            rules
                .ships()
                .iter()
                .map(|kind| rules.board().places(kind.length()).map(spot).collect())
                .collect(),
        )
    }
}

impl<const W: usize> Draw for Spots<W> {
    fn draw(&self, tries: u64, stream: &mut Stream) -> Option<Fleet> {
        let mut places = [self.0[0][0].place; Rules::MAX_SHIPS];
        'fleet: for _ in 0..tries {
            let mut taken = Bitboard::EMPTY;
            for (spots, place) in self.0.iter().zip(&mut places) {
                let spot = &spots[stream.below(spots.len())];
                if spot.cells.intersects(taken) {
                    continue 'fleet;
                }
                taken |= spot.berth;
                *place = spot.place;
            }
            return Some(Fleet::trusted(places[..self.0.len()].iter().copied()));
        }
        None
    }
}
