//! Depth-first branch and bound, with a transposition table.
//! Without heads every fleet takes the same hits, so it counts misses alone. With heads it counts every shot.
//!
//! Firing a sure hit at once is not always best: a sinking says more when fewer hits lie beside it. So the real
//! game is searched in full, and only the [relaxed](Variant::Relaxed) game takes such short cuts. Its value
//! is a lower bound so close that the real search seldom leaves the best line.

use rustc_hash::FxHashMap;

use super::{
    bound::{Occupancy, bound_with_heads, by_all_ships_but_one},
    goal::Goal,
    key::{Key, PositionHasher},
    listing::{FleetList, Member, Variant},
};
use crate::{ExactError, exact::Meter};

const NO_LIMIT: u32 = u32::MAX / 2;

/// The work of one look at one fleet.
const FLEET_WORK: u64 = 30;

/// A value, or a lower bound on it: an entry of the transposition table.
#[derive(Clone, Copy)]
struct Entry(u32);

impl Entry {
    fn new(value: u32, is_exact: bool) -> Self {
        Self(value << 1 | u32::from(is_exact))
    }

    fn value(self) -> u32 {
        self.0 >> 1
    }

    fn settles(self, limit: u32) -> bool {
        self.0 & 1 == 1 || self.value() >= limit
    }
}

pub(super) struct Search<'a, 'limits> {
    fleets: &'a FleetList,
    goal: Goal,
    hasher: PositionHasher,
    table: FxHashMap<Key, Entry>,
    meter: Meter<'limits>,
}

impl<'a, 'limits> Search<'a, 'limits> {
    pub(super) fn new(fleets: &'a FleetList, goal: Goal, meter: Meter<'limits>) -> Self {
        Self { fleets, goal, hasher: PositionHasher::new(fleets), table: FxHashMap::default(), meter }
    }

    pub(super) fn work(&self) -> u64 {
        self.meter.spent()
    }

    pub(super) fn solve(&mut self, set: &[Member], hits: u64) -> Result<u32, ExactError> {
        self.value(set, hits, NO_LIMIT, Variant::Real)
    }

    /// The likeliest of the cells that keep to the set's value.
    pub(super) fn best_cell(&mut self, set: &[Member], hits: u64) -> Result<usize, ExactError> {
        let value = self.solve(set, hits)?;
        for cell in self.worth_trying(&Occupancy::new(self.fleets, set, hits), set, hits) {
            if self.value_of_shot(set, hits, cell, value + 1, Variant::Real)? == value {
                return Ok(cell);
            }
        }
        unreachable!("a set's value is that of one of its shots")
    }

    /// The cells that may hold a ship, likeliest first. With heads, those likeliest to be vital come first,
    /// and one where every fleet just answers "hit" is left out.
    fn worth_trying(&self, occupancy: &Occupancy, set: &[Member], hits: u64) -> Vec<usize> {
        let mut cells = occupancy.cells();
        if self.fleets.has_heads() {
            let vital_in =
                |cell| set.iter().filter(|&&member| self.fleets.vital(member) >> cell & 1 == 1).count();
            let tells = |cell| self.fleets.split(set, hits, cell, Variant::Real).parts().nth(1).is_some();
            cells.retain(|&cell| vital_in(cell) > 0 || tells(cell));
            cells.sort_by_cached_key(|&cell| std::cmp::Reverse(vital_in(cell)));
        }
        cells
    }

    /// The value of a set if that is below the limit, and otherwise a lower bound on it that is not.
    fn value(&mut self, set: &[Member], hits: u64, limit: u32, variant: Variant) -> Result<u32, ExactError> {
        let cells = set.iter().map(|&member| self.fleets.vital(member) & !hits);
        let (open, sure) = cells.fold((0, u64::MAX), |(open, sure), cells| (open | cells, sure & cells));
        let has_heads = self.fleets.has_heads();
        if open == sure {
            return Ok(if has_heads {
                open.count_ones() * self.goal.cost(self.fleets.total_weight(set))
            } else {
                0
            });
        }
        self.meter.spend(FLEET_WORK * (5 + set.len() as u64))?;
        if sure != 0 && variant == Variant::Relaxed {
            return self.value_of_shot(set, hits, sure.trailing_zeros() as usize, limit, variant);
        }
        let key = self.hasher.key(self.fleets, set, hits, open, variant);
        let known = self.table.get(&key).copied();
        if let Some(known) = known.filter(|known| known.settles(limit)) {
            return Ok(known.value());
        }

        let occupancy = Occupancy::new(self.fleets, set, hits);
        let bound = match (variant, known) {
            (Variant::Real, _) => {
                self.value(set, hits, limit, Variant::Relaxed)?.max(known.map_or(0, Entry::value))
            }
            (Variant::Relaxed, Some(known)) => known.value(),
            (Variant::Relaxed, None) => {
                let at_a_glance = match has_heads {
                    true => bound_with_heads(self.fleets, set, hits, self.goal),
                    false => occupancy.bound(self.fleets, set, hits, self.goal),
                };
                at_a_glance.max(self.bound_if_told(set, hits)?)
            }
        };
        let mut best = if bound >= limit { bound } else { NO_LIMIT };
        let cells = self.worth_trying(&occupancy, set, hits);
        for (tried, &cell) in cells.iter().enumerate() {
            if best <= bound {
                break;
            }
            if set.len() == self.fleets.len() {
                let stage = if self.goal == Goal::Total {
                    "seeking the least total"
                } else {
                    "seeking the least worst case"
                };
                self.meter.report(stage, tried as f64 / cells.len() as f64);
            }
            if variant == Variant::Real || has_heads || !occupancy.is_dominated(cell) {
                best = best.min(self.value_of_shot(set, hits, cell, limit.min(best), variant)?);
            }
        }
        self.remember(key, Entry::new(best, best < limit))?;
        Ok(best)
    }

    /// As [`Search::value`], for the play that begins with this shot.
    fn value_of_shot(
        &mut self,
        set: &[Member],
        hits: u64,
        cell: usize,
        limit: u32,
        variant: Variant,
    ) -> Result<u32, ExactError> {
        if variant == Variant::Real {
            let bound = self.value_of_shot(set, hits, cell, limit, Variant::Relaxed)?;
            if bound >= limit {
                return Ok(bound);
            }
        }
        let (goal, split) = (self.goal, self.fleets.split(set, hits, cell, variant));
        let fleets = self.fleets;
        let cost = |part: &[Member], after: u64| match fleets.has_heads() || after == hits {
            true => goal.cost(fleets.total_weight(part)),
            false => 0,
        };
        let mut bounds = Vec::new();
        for (part, after) in split.parts() {
            bounds.push(cost(part, after) + self.value(part, after, 0, variant)?);
        }
        let mut total = bounds.iter().fold(0, |total, &bound| goal.join(total, bound));
        let mut parts: Vec<_> = split.parts().zip(bounds).collect();
        // The miss is the hardest part. It most often breaks a worst case; a total leaves it the tightest limit.
        if goal == Goal::Worst {
            parts.reverse();
        }
        for ((part, after), bound) in parts {
            if total >= limit {
                break;
            }
            let others = if goal == Goal::Total { total - bound } else { 0 };
            let cost = cost(part, after);
            let value = cost + self.value(part, after, limit - others - cost, variant)?;
            total = total.max(others + value);
        }
        Ok(total)
    }

    /// A lower bound: the value if the player were told where every ship lies but one.
    fn bound_if_told(&mut self, set: &[Member], hits: u64) -> Result<u32, ExactError> {
        let (mut bound, mut part) = (0, Vec::new());
        for group in by_all_ships_but_one(self.fleets, set, hits).chunk_by(|a, b| a.0 == b.0) {
            if group.len() < set.len() {
                part.clear();
                part.extend(group.iter().map(|&(_, member)| member));
                bound = self.goal.join(bound, self.value(&part, hits, NO_LIMIT, Variant::Relaxed)?);
            }
        }
        Ok(bound)
    }

    fn remember(&mut self, key: Key, known: Entry) -> Result<(), ExactError> {
        if self.table.len() == self.table.capacity() {
            // The table is 7/8 full, has a byte of its own for each slot, and keeps the old slots while it doubles.
            let bytes = self.table.capacity() / 7 * 8 * (size_of::<(Key, Entry)>() + 1);
            self.meter.foresee(3 * bytes)?;
            self.meter.hold(2 * bytes)?;
        }
        self.table.insert(key, known);
        Ok(())
    }
}
