//! How each shot's outcome differs from its chance, given where the *other* ships really lie.
//!
//! That chance is a ratio of two counts of places, and so exact. A surprise by the shooter's own odds would not quite
//! average 0, and a fit would learn to exploit their errors.

use gunnery_engine::{Bitboard, Cell, Fleet, PlaceSet, Rules, SMALL};
use gunnery_strategies::admiral_model::SHORTEST;

#[derive(Default)]
pub(crate) struct Surprises {
    /// Finding a hidden ship of each length.
    pub(crate) found: [f32; 4],
    /// Striking a wounded ship, and one with a single cell left.
    pub(crate) struck: [f32; 2],
}

pub(crate) struct Truth {
    /// The cells of each ship that is longer than one, and the room that the others leave it. Ships may touch.
    ships: Vec<[Bitboard<SMALL>; 2]>,
    tried: Bitboard<SMALL>,
}

impl Truth {
    pub(crate) fn new(rules: &Rules, fleet: &Fleet) -> Self {
        let ships: Bitboard<SMALL> = fleet.places().iter().flat_map(|place| place.cells()).collect();
        let water = Bitboard::full(rules.board()) - ships;
        let long = fleet.places().iter().filter(|place| place.length() >= SHORTEST);
        Self {
            ships: long.map(|&place| [place.into(), water | place.into()]).collect(),
            tried: Bitboard::EMPTY,
        }
    }

    pub(crate) fn afloat(&self) -> impl Iterator<Item = [Bitboard<SMALL>; 2]> {
        self.ships.iter().copied().filter(|&[own, _]| !(own - self.tried).is_empty())
    }

    pub(crate) fn fire(&mut self, cell: Cell) -> Surprises {
        let mut surprises = Surprises::default();
        for [own, room] in self.afloat() {
            let (hits, length) = (own & self.tried, own.count());
            let places = PlaceSet::within((room - self.tried) | hits, length).through(hits, hits.count());
            let chance = places.through(cell.into(), 1).count() as f32 / places.count() as f32;
            let surprise = f32::from(own.contains(cell)) - chance;
            if hits.is_empty() {
                surprises.found[length - SHORTEST] += surprise;
            } else {
                surprises.struck[0] += surprise;
                surprises.struck[1] += if hits.count() + 1 == length { surprise } else { 0.0 };
            }
        }
        self.tried |= cell.into();
        surprises
    }
}
