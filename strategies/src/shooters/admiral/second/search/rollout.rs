//! Counts the misses that follow a shot, over every fleet of a listing, if each later shot is at the likeliest cell.
//!
//! Choosing by that count is a step of policy iteration, so it is never worse than the likeliest cell.
//! A *nested* rollout takes that step for each later shot too.

use gunnery_engine::Cell;
use rustc_hash::FxHashMap;

use super::{
    Limits,
    fingerprint::fingerprint,
    listing::{Cells, Listing, Ship, bits},
};

/// For each open cell, the fleets that cover it.
type Counts = [u32; Cells::BITS as usize];

#[derive(Clone, Copy)]
struct ListedFleet {
    cells: Cells,
    first_ship: u32,
    /// What it answered to the last shot that hit it.
    answer: u32,
}

struct Rollout<'a> {
    listing: &'a Listing,
    /// Nested rollouts meet most positions many times, so their misses are cached by fingerprint and nesting.
    known: Option<FxHashMap<(u64, usize), u32>>,
}

/// Those of the likeliest cells that lead to the fewest misses.
pub(super) fn best_cells(listing: &Listing, limits: Limits) -> Vec<Cell> {
    let mut fleets = listed_fleets(listing);
    let mut rollout = Rollout { listing, known: (limits.nested > 0).then(FxHashMap::default) };
    let (counts, open) = count(&fleets, 0);
    let tried: Vec<_> = likeliest_first(&counts, open)
        .take(limits.cells)
        .map(|cell| (rollout.play_out(&mut fleets, 0, Some(cell), limits.nested), cell))
        .collect();
    let fewest = tried.iter().map(|&(misses, _)| misses).min();
    tried
        .iter()
        .filter(|&&(misses, _)| Some(misses) == fewest)
        .map(|&(_, cell)| listing.cells[cell])
        .collect()
}

impl Rollout<'_> {
    /// Shots are chosen by rollouts of their own among `nested` cells, if that is not 0.
    fn misses(&mut self, fleets: &mut [ListedFleet], hits: Cells, nested: usize) -> u32 {
        if fleets.iter().all(|fleet| fleet.cells == fleets[0].cells) {
            return 0;
        }
        let Some(known) = &self.known else { return self.play_out(fleets, hits, None, nested) };
        let ships = fleets.iter().map(|fleet| self.listing.fleet_from(fleet.first_ship));
        let key = (fingerprint(ships, hits), nested);
        if let Some(&misses) = known.get(&key) {
            return misses;
        }
        let misses = self.play_out(fleets, hits, None, nested);
        self.known.get_or_insert_default().insert(key, misses);
        misses
    }

    /// Follows the fleets that each shot misses, and counts the others' misses on the way.
    fn play_out(
        &mut self,
        mut fleets: &mut [ListedFleet],
        mut hits: Cells,
        mut first: Option<usize>,
        nested: usize,
    ) -> u32 {
        let (mut counts, mut open) = count(fleets, hits);
        let mut misses = 0;
        while fleets.len() > 1 && open != 0 {
            let likeliest =
                || bits(open).map(|cell| counts[cell] << 7 | cell as u32).max().unwrap_or(0) % 128;
            if first.is_none() && nested > 0 && fleets.len() > 2 {
                let cells = likeliest_first(&counts, open).take(nested);
                first = cells.min_by_key(|&cell| (self.play_out(fleets, hits, Some(cell), 0), cell));
            }
            let cell = first.take().unwrap_or_else(|| likeliest() as usize);
            let shot: Cells = 1 << cell;
            open &= !shot;
            let missed = self.fire(fleets, hits, shot);
            let (water, struck) = fleets.split_at_mut(missed);
            struck.sort_unstable_by_key(|fleet| fleet.answer);
            if water.is_empty() && struck[0].answer == struck[struck.len() - 1].answer {
                (fleets, hits) = (struck, hits | shot);
                continue;
            }
            for fleet in struck.iter().filter(|_| water.len() > 1) {
                bits(fleet.cells & !hits).for_each(|cell| counts[cell] -= 1);
            }
            for alike in struck.chunk_by_mut(|one, other| one.answer == other.answer) {
                misses += self.misses(alike, hits | shot, nested);
            }
            misses += missed as u32;
            fleets = water;
            if fleets.iter().all(|fleet| fleet.cells == fleets[0].cells) {
                break;
            }
        }
        misses
    }

    /// Puts the fleets that a shot misses first, and counts them. The others note their answers.
    fn fire(&self, fleets: &mut [ListedFleet], hits: Cells, shot: Cells) -> usize {
        let mut missed = 0;
        for index in 0..fleets.len() {
            let fleet = &mut fleets[index];
            if fleet.cells & shot == 0 {
                fleets.swap(index, missed);
                missed += 1;
                continue;
            }
            fleet.answer = self.listing.answer(fleet.first_ship, hits, shot);
        }
        missed
    }
}

fn listed_fleets(listing: &Listing) -> Vec<ListedFleet> {
    let listed = |(fleet, ships): (usize, &[Ship])| ListedFleet {
        cells: ships.iter().fold(0, |cells, ship| cells | ship.cells),
        first_ship: (fleet * listing.fleet_size) as u32,
        answer: 0,
    };
    listing.ships.chunks(listing.fleet_size).enumerate().map(listed).collect()
}

/// Also returns the cells with a count.
fn count(fleets: &[ListedFleet], hits: Cells) -> (Counts, Cells) {
    let (mut counts, mut open) = ([0; _], 0);
    for fleet in fleets {
        open |= fleet.cells & !hits;
        bits(fleet.cells & !hits).for_each(|cell| counts[cell] += 1);
    }
    (counts, open)
}

/// The open cells, down to those with half the highest count.
fn likeliest_first(counts: &Counts, mut open: Cells) -> impl Iterator<Item = usize> {
    let mut highest = 0;
    std::iter::from_fn(move || {
        let cell = bits(open).min_by_key(|&cell| !counts[cell])?;
        open &= !(1 << cell);
        highest = highest.max(counts[cell]);
        (2 * counts[cell] >= highest).then_some(cell)
    })
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Answers, Board, Place, Rules, Wrecks};

    use super::*;

    /// Every fleet of a ship of three and a ship of two on 4x4.
    fn listing(answers: Answers) -> Listing {
        let board = Board::new(4, 4).unwrap();
        let ships = |length| {
            let cells = move |place: Place| place.cells().map(|cell| 1 << board.index(cell)).sum();
            board.places(length).map(move |place| Ship {
                cells: cells(place),
                class: length,
                ..Ship::default()
            })
        };
        let pairs = ships(3).flat_map(|long| ships(2).map(move |short| [long, short]));
        let ships = pairs.filter(|[long, short]| long.cells & short.cells == 0).flatten().collect();
        Listing { cells: board.cells().collect(), ships, fleet_size: 2, answers, wrecks: Wrecks::Hidden }
    }

    fn misses(answers: Answers, nested: usize, remembers: bool) -> u32 {
        let listing = listing(answers);
        let mut rollout = Rollout { listing: &listing, known: remembers.then(FxHashMap::default) };
        rollout.misses(&mut listed_fleets(&listing), 0, nested)
    }

    #[test]
    fn remembering_positions_changes_no_count() {
        for (answers, nested) in Answers::ALL.iter().flat_map(|&answers| [(answers, 0), (answers, 2)]) {
            assert_eq!(misses(answers, nested, true), misses(answers, nested, false), "{answers}, {nested}");
        }
    }

    #[test]
    fn nesting_comes_between_the_likeliest_cell_and_the_optimum() {
        // The solver needs 2,311 shots for the 264 fleets, of which five each are hits.
        let answers = Rules::classic().answers();
        assert!((2311 - 5 * 264..misses(answers, 0, false)).contains(&misses(answers, 2, true)));
    }
}
