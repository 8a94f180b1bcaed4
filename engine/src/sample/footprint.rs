use crate::{Bitboard, Place, Rules};

/// A place for a ship, with the cells that it covers and those that it denies to other ships.
#[repr(C, align(16))]
pub(super) struct Footprint<const W: usize> {
    pub(super) cells: Bitboard<W>,
    pub(super) berth: Bitboard<W>,
    pub(super) place: Place,
}

/// For each ship, every footprint where it fits on an empty board.
pub(super) fn footprints<const W: usize>(rules: &Rules) -> impl Iterator<Item = Vec<Footprint<W>>> {
    let footprint = |place: Place| {
        let cells = Bitboard::from(place);
        Footprint { place, cells, berth: cells.berth(rules.touching()) }
    };
    rules.ships().iter().map(move |kind| rules.board().places(kind.length()).map(footprint).collect())
}
