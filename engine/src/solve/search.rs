//! The search. Every fleet takes the same hits, so it counts misses alone.
//!
//! Firing a sure hit at once is not always best: a sinking says more when fewer hits lie beside it. So the real
//! game is searched in full, and only the [generous](Telling::Generous) game takes such short cuts. Its value
//! is a floor so close that the real search seldom leaves the best line.

use rustc_hash::FxHashMap;

use super::{
    bound::{Survey, by_all_ships_but_one},
    fleets::{Fleets, Member, Telling},
    key::{Key, Keyer},
};
use crate::{ExactError, exact::Meter};

const NO_LIMIT: u32 = u32::MAX / 2;

/// The work of one look at one fleet.
const FLEET_WORK: u64 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The misses summed over all fleets.
    Total,
    /// The misses against the hardest fleet.
    Worst,
}

impl Goal {
    /// What a shot that misses this many fleets adds to their value.
    pub(super) fn toll(self, missed: usize) -> u32 {
        if self == Self::Total { missed as u32 } else { u32::from(missed > 0) }
    }

    fn join(self, one: u32, other: u32) -> u32 {
        if self == Self::Total { one + other } else { one.max(other) }
    }
}

/// A value, or a floor under it, in one word.
#[derive(Clone, Copy)]
struct Known(u32);

impl Known {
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
    fleets: &'a Fleets,
    goal: Goal,
    keyer: Keyer,
    table: FxHashMap<Key, Known>,
    meter: Meter<'limits>,
}

impl<'a, 'limits> Search<'a, 'limits> {
    pub(super) fn new(fleets: &'a Fleets, goal: Goal, meter: Meter<'limits>) -> Self {
        Self { fleets, goal, keyer: Keyer::new(fleets), table: FxHashMap::default(), meter }
    }

    pub(super) fn solve(&mut self, set: &[Member], hits: u64) -> Result<u32, ExactError> {
        self.value(set, hits, NO_LIMIT, Telling::Real)
    }

    /// The likeliest of the cells that keep to the set's value.
    pub(super) fn best_cell(&mut self, set: &[Member], hits: u64) -> Result<usize, ExactError> {
        let value = self.solve(set, hits)?;
        for cell in Survey::new(self.fleets, set, hits).cells() {
            if self.value_of_shot(set, hits, cell, value + 1, Telling::Real)? == value {
                return Ok(cell);
            }
        }
        unreachable!("a set's value is that of one of its shots")
    }

    /// The value of a set if that is below the limit, and otherwise a floor under it that is not.
    fn value(&mut self, set: &[Member], hits: u64, limit: u32, telling: Telling) -> Result<u32, ExactError> {
        let cells = set.iter().map(|&member| self.fleets.cells(member) & !hits);
        let (open, sure) = cells.fold((0, u64::MAX), |(open, sure), cells| (open | cells, sure & cells));
        if open == sure {
            return Ok(0);
        }
        self.meter.spend(FLEET_WORK * (5 + set.len() as u64))?;
        if sure != 0 && telling == Telling::Generous {
            return self.value_of_shot(set, hits, sure.trailing_zeros() as usize, limit, telling);
        }
        let key = self.keyer.key(self.fleets, set, hits, open, telling);
        let known = self.table.get(&key).copied();
        if let Some(known) = known.filter(|known| known.settles(limit)) {
            return Ok(known.value());
        }

        let survey = Survey::new(self.fleets, set, hits);
        let floor = match (telling, known) {
            (Telling::Real, _) => {
                self.value(set, hits, limit, Telling::Generous)?.max(known.map_or(0, Known::value))
            }
            (Telling::Generous, Some(known)) => known.value(),
            (Telling::Generous, None) => {
                survey.floor(self.fleets, set, hits, self.goal).max(self.told(set, hits)?)
            }
        };
        let mut best = if floor >= limit { floor } else { NO_LIMIT };
        let cells = survey.cells();
        for (tried, &cell) in cells.iter().enumerate() {
            if best <= floor {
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
            if telling == Telling::Real || !survey.is_dominated(cell) {
                best = best.min(self.value_of_shot(set, hits, cell, limit.min(best), telling)?);
            }
        }
        self.remember(key, Known::new(best, best < limit))?;
        Ok(best)
    }

    /// As [`Search::value`], for the play that begins with this shot.
    fn value_of_shot(
        &mut self,
        set: &[Member],
        hits: u64,
        cell: usize,
        limit: u32,
        telling: Telling,
    ) -> Result<u32, ExactError> {
        if telling == Telling::Real {
            let floor = self.value_of_shot(set, hits, cell, limit, Telling::Generous)?;
            if floor >= limit {
                return Ok(floor);
            }
        }
        let (goal, split) = (self.goal, self.fleets.split(set, hits, cell, telling));
        let toll = |after: u64| if after == hits { goal.toll(split.missed()) } else { 0 };
        let mut floors = Vec::new();
        for (part, after) in split.parts() {
            floors.push(toll(after) + self.value(part, after, 0, telling)?);
        }
        let mut total = floors.iter().fold(0, |total, &floor| goal.join(total, floor));
        let mut parts: Vec<_> = split.parts().zip(floors).collect();
        // The miss is the hardest part. It most often breaks a worst case; a total leaves it the tightest limit.
        if goal == Goal::Worst {
            parts.reverse();
        }
        for ((part, after), floor) in parts {
            if total >= limit {
                break;
            }
            let others = if goal == Goal::Total { total - floor } else { 0 };
            let value = toll(after) + self.value(part, after, limit - others - toll(after), telling)?;
            total = total.max(others + value);
        }
        Ok(total)
    }

    /// A floor: the value if the player were told where every ship lies but one.
    fn told(&mut self, set: &[Member], hits: u64) -> Result<u32, ExactError> {
        let (mut floor, mut part) = (0, Vec::new());
        for group in by_all_ships_but_one(self.fleets, set, hits).chunk_by(|a, b| a.0 == b.0) {
            if group.len() < set.len() {
                part.clear();
                part.extend(group.iter().map(|&(_, member)| member));
                floor = self.goal.join(floor, self.value(&part, hits, NO_LIMIT, Telling::Generous)?);
            }
        }
        Ok(floor)
    }

    fn remember(&mut self, key: Key, known: Known) -> Result<(), ExactError> {
        if self.table.len() == self.table.capacity() {
            // The table is 7/8 full, has a byte of its own for each slot, and keeps the old slots while it doubles.
            let bytes = self.table.capacity() / 7 * 8 * (size_of::<(Key, Known)>() + 1);
            self.meter.foresee(3 * bytes)?;
            self.meter.hold(2 * bytes)?;
        }
        self.table.insert(key, known);
        Ok(())
    }
}
