//! The [rollout](super::rollout) for ships with heads. Fleets then take different numbers of hits, so it counts every shot.
//!
//! Each later shot is at the cell with the most promise: the entropy of its answer, plus the worth of a vital hit.

use std::cmp::Reverse;

use gunnery_engine::{Cell, InstructionSet};

use super::{
    Limits,
    listing::{Cells, Listing, Ship, bits},
};

const CELLS: usize = Cells::BITS as usize;
/// Promise is counted in whole numbers, of which this many make a bit.
const BIT: f32 = 256.0;
/// Above this many fleets a rollout is not nested. It would cost seconds, and the best cells differ little.
const MOST_NESTED: usize = 300;

/// For each open cell whether a ship covers it, and then for each whether it is vital. Adding these counts fleets.
type Row = [u8; 2 * CELLS];

#[derive(Clone, Copy)]
struct ListedFleet {
    cells: Cells,
    vital: Cells,
    first_ship: u32,
    /// What it answered to the last shot, where 0 is a miss.
    answer: u32,
}

struct Rollout<'a> {
    listing: &'a Listing,
    /// By place.
    rows: Vec<Row>,
    /// For each number of fleets, that times its logarithm.
    weighted_logs: Vec<i64>,
    /// What a vital hit is worth.
    vital_worth: i64,
}

/// That one of the most promising cells which leads to the fewest shots. There is none if every fleet is sunk.
pub(super) fn best_cell(listing: &Listing, vital_bits: f32, limits: Limits) -> Option<Cell> {
    let mut fleets = fleets_afloat(listing);
    let rollout = Rollout::new(listing, vital_bits, fleets.len());
    let nested = if fleets.len() <= MOST_NESTED { limits.nested } else { 0 };
    rollout.best_of(&mut fleets, 0, limits.cells, nested).map(|cell| listing.cells[cell])
}

fn fleets_afloat(listing: &Listing) -> Vec<ListedFleet> {
    let listed = |(fleet, ships): (usize, &[Ship])| ListedFleet {
        cells: ships.iter().fold(0, |cells, ship| cells | ship.cells),
        vital: ships.iter().fold(0, |vital, ship| vital | ship.vital()),
        first_ship: (fleet * listing.fleet_size) as u32,
        answer: 0,
    };
    listing
        .ships
        .chunks(listing.fleet_size)
        .enumerate()
        .map(listed)
        .filter(|fleet| fleet.vital != 0)
        .collect()
}

impl<'a> Rollout<'a> {
    fn new(listing: &'a Listing, vital_bits: f32, fleets: usize) -> Self {
        let places = listing.ships.iter().map(|ship| ship.place as usize + 1).max().unwrap_or(0);
        let mut rows = vec![[0; 2 * CELLS]; places];
        for ship in &listing.ships {
            let row = &mut rows[ship.place as usize];
            bits(ship.cells).for_each(|cell| row[cell] = 1);
            bits(ship.vital()).for_each(|cell| row[CELLS + cell] = 1);
        }
        let weighted_log =
            |count: usize| (f64::from(BIT) * count as f64 * libm::log2(count.max(1) as f64)) as i64;
        Self {
            listing,
            rows,
            weighted_logs: (0..=fleets).map(weighted_log).collect(),
            vital_worth: (vital_bits * BIT) as i64,
        }
    }

    /// Plays out each of the `tried` most promising cells, and returns the one with the fewest shots.
    fn best_of(
        &self,
        fleets: &mut [ListedFleet],
        fired: Cells,
        tried: usize,
        nested: usize,
    ) -> Option<usize> {
        let mut cells = Vec::with_capacity(CELLS);
        self.for_each_promise(fleets, fired, |promise, cell| cells.push((Reverse(promise), cell)));
        if cells.len() > tried {
            cells.select_nth_unstable(tried);
            cells.truncate(tried);
        }
        let outcomes = cells
            .into_iter()
            .map(|(promise, cell)| (self.shots_from(fleets, fired, cell, nested), promise, cell));
        outcomes.min().map(|(.., cell)| cell)
    }

    /// The shots that sink these fleets. Each is chosen by rollouts of its own among `nested` cells, if that is not 0.
    fn shots(&self, fleets: &mut [ListedFleet], fired: Cells, nested: usize) -> u32 {
        let left = fleets[0].vital & !fired;
        if fleets.iter().all(|fleet| fleet.vital & !fired == left) {
            return fleets.len() as u32 * left.count_ones();
        }
        let mut best = (i64::MIN, 0);
        match nested > 0 && fleets.len() > 2 {
            true => best.1 = self.best_of(fleets, fired, nested, 0).expect("a fleet is afloat"),
            false => self.for_each_promise(fleets, fired, |promise, cell| best = best.max((promise, cell))),
        }
        self.shots_from(fleets, fired, best.1, nested)
    }

    /// The same for the play that begins at this cell.
    fn shots_from(&self, fleets: &mut [ListedFleet], fired: Cells, cell: usize, nested: usize) -> u32 {
        let (shot, mut missed) = (1 << cell, 0);
        for index in 0..fleets.len() {
            let fleet = &mut fleets[index];
            if fleet.cells & shot == 0 {
                fleet.answer = 0;
                fleets.swap(index, missed);
                missed += 1;
            } else {
                // The end of the game is heard even where sinkings are not.
                let ends = fleet.vital & !fired == shot;
                fleet.answer = 1 + u32::from(ends) + 2 * self.listing.answer(fleet.first_ship, fired, shot);
            }
        }
        fleets[missed..].sort_unstable_by_key(|fleet| fleet.answer);
        let all = fleets.len() as u32;
        let parts = fleets.chunk_by_mut(|one, other| one.answer == other.answer);
        all + parts.map(|alike| self.shots(alike, fired | shot, nested)).sum::<u32>()
    }

    /// Visits each cell that may be vital or tells the fleets apart, with its promise up to a constant.
    #[inline]
    fn for_each_promise(&self, fleets: &[ListedFleet], fired: Cells, mut visit: impl FnMut(i64, usize)) {
        let (any, all, vital) = fleets.iter().fold((0, Cells::MAX, 0), |(any, all, vital), fleet| {
            (any | fleet.cells, all & fleet.cells, vital | fleet.vital)
        });
        let (counts, log) = (self.count(fleets), |count: u32| self.weighted_logs[count as usize]);
        let hears_sinkings = self.listing.answers.announces_sinkings();
        for cell in bits((any & !all | vital) & !fired) {
            let (hit, vital) = (counts[cell], counts[CELLS + cell]);
            let of_hits = if hears_sinkings { log(vital) + log(hit - vital) } else { log(hit) };
            visit(self.vital_worth * i64::from(vital) - log(fleets.len() as u32 - hit) - of_hits, cell);
        }
    }

    /// The sum of the fleets' rows.
    #[inline]
    fn count(&self, fleets: &[ListedFleet]) -> [u32; 2 * CELLS] {
        InstructionSet::Avx2.up_to_avx2(
            #[inline(always)]
            || {
                let mut counts = [0; 2 * CELLS];
                for some in fleets.chunks(u8::MAX.into()) {
                    let mut bytes: Row = [0; _];
                    for ship in some.iter().flat_map(|fleet| self.listing.fleet_from(fleet.first_ship)) {
                        let row = &self.rows[ship.place as usize];
                        bytes = std::array::from_fn(|at| bytes[at].wrapping_add(row[at]));
                    }
                    counts = std::array::from_fn(|at| counts[at] + u32::from(bytes[at]));
                }
                counts
            },
        )
    }
}
