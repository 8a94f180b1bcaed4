//! What a shot does to the hidden ships, and what the shooter is told of it.

use crate::{Cell, Fleet, Kind, Place, Rules, Shot};

/// A hidden ship and its damage.
#[derive(Clone, Copy)]
pub(crate) struct Hull {
    place: Place,
    unhit: u8,
}

impl Hull {
    /// The ships of a fleet, before any shot.
    #[inline]
    pub(crate) fn all(fleet: &Fleet) -> impl Iterator<Item = Self> {
        fleet.places().iter().map(|&place| Self { place, unhit: place.length() as u8 })
    }
}

/// Whether a ship lies on a cell. It looks at every ship, since stopping early would defeat branch prediction.
#[inline(always)]
pub(crate) fn covers(hulls: &[Hull], cell: Cell) -> bool {
    hulls.iter().fold(false, |is_hit, hull| is_hit | hull.place.contains(cell))
}

/// The ships that a volley has sunk, a bit each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sinkings(u32);

impl Sinkings {
    #[inline(always)]
    pub(crate) fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Them as the shooter hears them.
    #[inline(always)]
    pub(crate) fn announced(self, rules: &Rules) -> impl Iterator<Item = Option<Kind>> {
        let (answers, kinds) = (rules.answers(), rules.ships());
        let ships = if self.0 != 0 && answers.announces_sinkings() { 0..kinds.len() } else { 0..0 };
        let sunk = ships.filter(move |ship| self.0 >> ship & 1 == 1);
        sunk.map(move |ship| answers.names_sinkings().then_some(kinds[ship]))
    }
}

/// Answers a shot at an untried cell.
#[inline(always)]
pub(crate) fn strike(rules: &Rules, hulls: &mut [Hull], cell: Cell, sinkings: &mut Sinkings) -> Shot {
    let Some(ship) = hulls.iter().position(|hull| hull.place.contains(cell)) else { return Shot::miss(cell) };
    hulls[ship].unhit -= 1;
    sinkings.0 |= u32::from(hulls[ship].unhit == 0) << ship;
    Shot::hit(cell, rules.answers().names_hits().then_some(rules.ships()[ship]))
}
