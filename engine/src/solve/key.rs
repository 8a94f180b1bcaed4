//! Keys for the transposition table. A position is the ships afloat in each of its fleets and their weights, up to symmetry,
//! so positions that differ only in where the wrecks and the misses lie share a key.

use super::listing::{FleetList, Member, Variant};
use crate::{Symmetry, exact::bits};

/// A 96-bit hash. The chance that two of a billion positions share one is about 10⁻¹¹.
pub(super) type Key = [u32; 3];

pub(super) struct PositionHasher(Vec<Mirror>);

/// The board and its ships under one symmetry.
struct Mirror {
    /// For each byte of a set of cells, the image of each of its values.
    bytes: Vec<[u64; 256]>,
    /// For each ship, its image, and a hash of that, its vital cells and its name.
    ships: Vec<(u64, u128)>,
}

impl Mirror {
    fn new(fleets: &FleetList, symmetry: Symmetry) -> Self {
        let board = fleets.board();
        let image = |cells: u64| {
            let on_board = bits(cells).filter(|&cell| cell < board.area());
            on_board.fold(0, |image, cell| image | 1 << board.index(symmetry.apply(fleets.cell(cell))))
        };
        let bytes = (0..board.area().div_ceil(8))
            .map(|byte| std::array::from_fn(|value| image((value as u64) << (8 * byte))));
        let ships = fleets.ships.iter().map(|ship| {
            let name = ship.name.map_or(0, |kind| kind.index() as u128);
            let harmless = u128::from(image(ship.cells ^ ship.vital));
            (image(ship.cells), mix(mix(name << 64 | u128::from(image(ship.cells))) ^ harmless))
        });
        Self { bytes: bytes.collect(), ships: ships.collect() }
    }

    #[inline]
    fn image(&self, cells: u64) -> u64 {
        self.bytes
            .iter()
            .zip(cells.to_le_bytes())
            .fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }

    /// Sums make the hash the same in any order of ships and fleets.
    #[inline]
    fn hash(&self, fleets: &FleetList, set: &[Member], hits: u64) -> u128 {
        let hits = self.image(hits);
        let ship = |&index: &u16| {
            let (cells, hash) = self.ships[usize::from(index)];
            if cells & !hits == 0 { 0 } else { hash.wrapping_mul(u128::from(cells & hits) << 1 | 1) }
        };
        let fleet = |&member: &Member| {
            let ships = fleets.ship_indices(member).iter().map(ship).fold(0, u128::wrapping_add);
            mix(ships).wrapping_mul(fleets.weight(member).into())
        };
        set.iter().map(fleet).fold(0, u128::wrapping_add)
    }
}

impl PositionHasher {
    pub(super) fn new(fleets: &FleetList) -> Self {
        Self(Symmetry::all(fleets.board()).map(|symmetry| Mirror::new(fleets, symmetry)).collect())
    }

    /// `open` holds the cells that some fleet of the set has yet to lose. It mostly settles which way up to hash.
    pub(super) fn key(
        &self,
        fleets: &FleetList,
        set: &[Member],
        hits: u64,
        open: u64,
        variant: Variant,
    ) -> Key {
        let mut images = [u64::MAX; 8];
        images.iter_mut().zip(&self.0).for_each(|(image, mirror)| *image = mirror.image(open));
        let least = images.into_iter().min();
        let upright = self.0.iter().zip(images).filter(|&(_, image)| Some(image) == least);
        let hash =
            upright.map(|(mirror, _)| mirror.hash(fleets, set, hits)).min().expect("one image is the least");
        let hash = mix(hash ^ u128::from(variant == Variant::Real));
        [(hash >> 96) as u32, (hash >> 64) as u32, (hash >> 32) as u32]
    }
}

/// A one-to-one scrambling. The multiplier is the first 128 bits of the golden ratio, made odd.
#[inline]
fn mix(mut bits: u128) -> u128 {
    for _ in 0..2 {
        bits = (bits ^ bits >> 64).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    }
    bits ^ bits >> 64
}
