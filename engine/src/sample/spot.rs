use crate::{Bitboard, Place, Rules};

/// A place for a ship, with the cells that it covers and those that it denies to other ships.
#[repr(C, align(16))]
pub(super) struct Spot<const W: usize> {
    pub(super) cells: Bitboard<W>,
    pub(super) berth: Bitboard<W>,
    pub(super) place: Place,
}

/// For each ship, every spot where it fits on an empty board.
pub(super) fn spots<const W: usize>(rules: &Rules) -> impl Iterator<Item = Vec<Spot<W>>> {
    let spot = |place: Place| {
        let cells = Bitboard::from(place);
        Spot { place, cells, berth: cells.berth(rules.touching()) }
    };
    rules.ships().iter().map(move |kind| rules.board().places(kind.length()).map(spot).collect())
}
