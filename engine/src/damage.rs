//! What a shot does to the hidden ships, and what the shooter is told of it.

use crate::{Cell, Fleet, Kind, Place, Rules, Shot, Wrecks, exact::bits};

/// A hidden ship and its damage.
#[derive(Clone, Copy)]
pub(crate) struct Hull {
    place: Place,
    /// Its vital cells that no shot has found.
    unhit: u8,
}

impl Hull {
    /// The ships of a fleet, before any shot.
    #[inline]
    pub(crate) fn all(fleet: &Fleet) -> impl Iterator<Item = Self> {
        fleet
            .places()
            .iter()
            .map(|&place| Self { place, unhit: place.head().map_or(place.length() as u8, |_| 1) })
    }
}

/// The ships that a volley has sunk, a bit each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sinkings(u32);

impl Sinkings {
    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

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

    /// Their places, if the rules show those.
    #[inline(always)]
    pub(crate) fn shown(self, rules: &Rules, hulls: &[Hull]) -> impl Iterator<Item = Place> {
        let ships = if self.0 != 0 && rules.wrecks() == Wrecks::Shown { self.0 } else { 0 };
        bits(ships.into()).map(|ship| hulls[ship].place)
    }
}

/// Answers a shot at an untried cell.
#[inline(always)]
pub(crate) fn strike(rules: &Rules, hulls: &mut [Hull], cell: Cell, sinkings: &mut Sinkings) -> Shot {
    let Some(ship) = hulls.iter().position(|hull| hull.place.contains(cell)) else { return Shot::miss(cell) };
    if hulls[ship].place.head().is_none_or(|head| head == cell) {
        hulls[ship].unhit -= 1;
        sinkings.0 |= u32::from(hulls[ship].unhit == 0) << ship;
    }
    Shot::hit(cell, rules.answers().names_hits().then_some(rules.ships()[ship]))
}
