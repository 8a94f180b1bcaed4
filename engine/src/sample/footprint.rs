use std::sync::Arc;

use crate::{Axis, Bitboard, Kind, Place, Rules, Touching};

/// The places where a ship fits on an empty board. Two ships clash if what one needs meets what the other denies.
///
/// Crowded rules read these millions of times for one fleet, so they share all that they can, to stay in the cache.
#[derive(Clone)]
pub(super) struct Footprints<const W: usize> {
    pub(super) places: Arc<[Place]>,
    pub(super) needs: Arc<[Aligned<W>]>,
    pub(super) denies: Arc<[Aligned<W>]>,
}

#[repr(align(32))]
pub(super) struct Aligned<const W: usize>(pub(super) Bitboard<W>);

impl<const W: usize> Footprints<W> {
    fn new(rules: &Rules, kind: Kind) -> Self {
        let places: Arc<[Place]> = rules.places(kind).into();
        let table = |grow: fn(Bitboard<W>) -> Bitboard<W>| -> Arc<[_]> {
            places.iter().map(|&place| Aligned(grow(place.into()))).collect()
        };
        let needs = match rules.touching() {
            // Ships touch exactly if they overlap once each takes in the water on its right and below.
            Touching::None => table(|ship| ship.covered(2, Axis::Horizontal).covered(2, Axis::Vertical)),
            Touching::Any | Touching::Corners => table(|ship| ship),
        };
        let denies = match rules.touching() {
            Touching::Corners => table(|ship| ship.berth(Touching::Corners)),
            Touching::Any | Touching::None => Arc::clone(&needs),
        };
        Self { places, needs, denies }
    }
}

/// The footprints of each ship.
pub(super) fn footprints<const W: usize>(rules: &Rules) -> Vec<Footprints<W>> {
    let mut ships: Vec<Footprints<W>> = Vec::new();
    for &kind in rules.ships() {
        let like = rules.ships()[..ships.len()]
            .iter()
            .position(|&other| rules.shape_index(other) == rules.shape_index(kind));
        ships.push(like.map_or_else(|| Footprints::new(rules, kind), |ship| ships[ship].clone()));
    }
    ships
}
