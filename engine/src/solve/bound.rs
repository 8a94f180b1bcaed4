//! What one look at a set of fleets shows: the shots worth trying, and a lower bound on its value.

use super::{
    goal::Goal,
    listing::{FleetList, Member},
};
use crate::exact::bits;

/// How the fleets of a set lie over the cells not yet hit.
pub(super) struct Occupancy {
    open: u64,
    /// For each cell, the weight of the fleets that it is in.
    fleets: [u32; 64],
    /// For each cell, the cells that are in every fleet that it is in.
    implied: [u64; 64],
}

impl Occupancy {
    pub(super) fn new(fleets: &FleetList, set: &[Member], hits: u64) -> Self {
        let mut occupancy = Self { open: 0, fleets: [0; 64], implied: [u64::MAX; 64] };
        for &member in set {
            let cells = fleets.cells(member) & !hits;
            occupancy.open |= cells;
            for cell in bits(cells) {
                occupancy.fleets[cell] += fleets.weight(member);
                occupancy.implied[cell] &= cells;
            }
        }
        occupancy
    }

    /// The cells that may hold a ship, likeliest first.
    pub(super) fn cells(&self) -> Vec<usize> {
        let mut cells: Vec<_> = bits(self.open).collect();
        cells.sort_unstable_by_key(|&cell| (u32::MAX - self.fleets[cell], cell));
        cells
    }

    /// Whether another cell hits whenever this one does. Where the order of hits is no matter, that one is as good:
    /// if it misses, so would this, and if it hits, it has cost nothing.
    pub(super) fn is_dominated(&self, cell: usize) -> bool {
        bits(self.implied[cell]).any(|other| self.fleets[other] > self.fleets[cell] || other < cell)
    }

    /// A lower bound on the misses, from how few fleets can be finished with 0 misses, with 1, and so on.
    ///
    /// The fleets first hit after `t` misses all lie on one cell. If one ship is afloat, hit or miss is all that
    /// is heard, so each set of cells needs a string of answers of its own, and short strings are few.
    pub(super) fn bound(&self, fleets: &FleetList, set: &[Member], hits: u64, goal: Goal) -> u32 {
        let afloat = |member| {
            fleets
                .ship_indices(member)
                .iter()
                .filter(|&&ship| fleets.ships[usize::from(ship)].cells & !hits != 0)
                .count()
        };
        let to_hit = (fleets.cells(set[0]) & !hits).count_ones();
        let twins = (afloat(set[0]) == 1 && to_hit > 1).then(|| most_twins(fleets, set));

        let mut finished = [0; 2 * 64];
        for (before, cell) in self.cells().into_iter().enumerate() {
            let (mut left, mut strings) = (self.fleets[cell], twins.unwrap_or(u32::MAX));
            for after in 0..64 {
                finished[before + after as usize] += left.min(strings);
                if left <= strings {
                    break;
                }
                left -= strings;
                strings = strings * (after + to_hit - 1) / (after + 1);
            }
        }
        let (mut left, mut bound) = (fleets.total_weight(set), 0);
        for finished in finished {
            left = left.saturating_sub(finished);
            if left == 0 {
                break;
            }
            bound += goal.cost(left);
        }
        bound
    }
}

/// A lower bound on all the shots, where ships have heads.
///
/// Each fleet needs its vital cells. Until the first of them is hit, a shot has few answers, and so few cells
/// can have been tried in all.
pub(super) fn bound_with_heads(fleets: &FleetList, set: &[Member], hits: u64, goal: Goal) -> u32 {
    let (mut vital_in, mut total, mut most, mut least) = ([0; 64], 0, 0, u32::MAX);
    for &member in set {
        let vital = fleets.vital(member) & !hits;
        let (needed, weight) = (vital.count_ones(), fleets.weight(member));
        bits(vital).for_each(|cell| vital_in[cell] += weight);
        (total, most, least) = (total + weight * needed, most.max(needed), least.min(needed));
    }
    let mut struck: u32 = vital_in.into_iter().max().unwrap_or(0).max(1);
    let (mut unhurt, mut wasted) = (fleets.total_weight(set).saturating_sub(struck), 0);
    while unhurt > 0 {
        wasted += goal.cost(unhurt);
        struck = struck.saturating_mul(fleets.harmless_answers() as u32);
        unhurt = unhurt.saturating_sub(struck);
    }
    if goal == Goal::Total { total + wasted } else { most.max(least + wasted) }
}

/// The greatest weight of fleets of the set that lie on the very same cells.
fn most_twins(fleets: &FleetList, set: &[Member]) -> u32 {
    let mut cells: Vec<_> = set.iter().map(|&member| (fleets.cells(member), fleets.weight(member))).collect();
    cells.sort_unstable();
    let weight = |twins: &[(u64, u32)]| twins.iter().map(|&(_, weight)| weight).sum();
    cells.chunk_by(|one, other| one.0 == other.0).map(weight).max().unwrap_or(0)
}

/// The set, sorted by where every ship lies but the one whose place is least known, with those ships' cells.
pub(super) fn by_all_ships_but_one(fleets: &FleetList, set: &[Member], hits: u64) -> Vec<(u64, Member)> {
    let ship =
        |member: Member, slot: usize| fleets.ships[usize::from(fleets.ship_indices(member)[slot])].cells;
    let spread =
        |slot: usize| set.iter().fold(0, |cells, &member| cells | ship(member, slot) & !hits).count_ones();
    let is_hit = |slot: usize| set.iter().all(|&member| ship(member, slot) & hits != 0);
    let hidden = (0..fleets.size).max_by_key(|&slot| (!is_hit(slot), spread(slot) > 0, slot)).unwrap_or(0);
    let mut sorted: Vec<_> =
        set.iter().map(|&member| ((fleets.cells(member) ^ ship(member, hidden)) & !hits, member)).collect();
    sorted.sort_unstable();
    sorted
}
