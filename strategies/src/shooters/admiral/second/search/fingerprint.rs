//! Tells when two orders of shots have led to the same position.

use super::listing::{Cells, Ship};

/// A hash of what is left to hit in some fleets. Neither their order nor their sunk ships change it.
pub(super) fn fingerprint<'a>(fleets: impl Iterator<Item = &'a [Ship]>, hits: Cells) -> u64 {
    // Hashes are summed, so this one must not be linear, as a hash table's is. The constants are digits of pi.
    let mix = |low: u64, high: u64| {
        let product = u128::from(low ^ 0x243f_6a88_85a3_08d3) * u128::from(high ^ 0x1319_8a2e_0370_7344);
        product as u64 ^ (product >> 64) as u64
    };
    let ship = |ship: &Ship| match ship.cells & !hits {
        0 => 0,
        left => mix(left as u64, (left >> 64) as u64).wrapping_mul(2 * ship.class as u64 + 1),
    };
    let fleets = fleets.map(|ships| ships.iter().map(ship).fold(0, u64::wrapping_add));
    fleets.map(|fleet| mix(fleet, fleet)).fold(0, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(fleets: &[&[Cells]], hits: Cells) -> u64 {
        let ships = |fleet: &&[Cells]| fleet.iter().map(|&cells| Ship { cells, ..Ship::default() }).collect();
        fingerprint(fleets.iter().map(ships).collect::<Vec<Vec<_>>>().iter().map(Vec::as_slice), hits)
    }

    #[test]
    fn order_and_sunk_ships_leave_it_alone() {
        assert_eq!(of(&[&[0x3, 0x30], &[0x3, 0x60]], 0x3), of(&[&[0x60], &[0x30]], 0));
    }

    #[test]
    fn the_same_ships_in_other_fleets_change_it() {
        assert_ne!(of(&[&[0x3, 0x30], &[0x6, 0x60]], 0), of(&[&[0x3, 0x60], &[0x6, 0x30]], 0));
    }
}
