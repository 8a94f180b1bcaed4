//! Counts the misses that follow a shot, over every fleet of a listing, if each later shot is at the likeliest cell.
//!
//! Choosing by that count is a step of policy iteration, so it is never worse than the likeliest cell.

use std::cmp::Reverse;

use gunnery_engine::{Answers, Cell};

use super::{
    Reach,
    listing::{Cells, Listing, Ship},
};

/// For each open cell, the fleets that cover it.
type Counts = [u32; Cells::BITS as usize];

#[derive(Clone, Copy)]
struct Member {
    cells: Cells,
    first_ship: u32,
    /// What it answered to the last shot that hit it.
    answer: u32,
}

struct Rollout<'a> {
    listing: &'a Listing,
    answers: Answers,
}

/// Those of the likeliest cells that lead to the fewest misses.
pub(super) fn best_cells(listing: &Listing, answers: Answers, reach: Reach) -> Vec<Cell> {
    let member = |(fleet, ships): (usize, &[Ship])| Member {
        cells: ships.iter().fold(0, |cells, ship| cells | ship.cells),
        first_ship: (fleet * listing.fleet_size) as u32,
        answer: 0,
    };
    let mut fleets: Vec<_> = listing.ships.chunks(listing.fleet_size).enumerate().map(member).collect();
    let tried = Rollout { listing, answers }.try_cells(&mut fleets, 0, reach);
    let fewest = tried.iter().map(|&(misses, _)| misses).min();
    tried
        .iter()
        .filter(|&&(misses, _)| Some(misses) == fewest)
        .map(|&(_, cell)| listing.cells[cell])
        .collect()
}

impl Rollout<'_> {
    /// The misses after each of the likeliest cells.
    fn try_cells(&self, fleets: &mut [Member], hits: Cells, reach: Reach) -> Vec<(u32, usize)> {
        let (counts, open) = count(fleets, hits);
        let mut cells: Vec<_> = bits(open).collect();
        cells.sort_by_key(|&cell| Reverse(counts[cell]));
        let likely = cells.iter().take(reach.cells).filter(|&&cell| 2 * counts[cell] >= counts[cells[0]]);
        likely.map(|&cell| (self.misses(fleets, hits, Some(cell), reach.nested), cell)).collect()
    }

    /// Later shots are chosen by rollouts of their own among `nested` cells, if that is not 0.
    fn misses(
        &self,
        mut fleets: &mut [Member],
        mut hits: Cells,
        mut first: Option<usize>,
        nested: usize,
    ) -> u32 {
        if first.is_none() && fleets.iter().all(|fleet| fleet.cells == fleets[0].cells) {
            return 0;
        }
        let (mut counts, mut open) = count(fleets, hits);
        let mut misses = 0;
        while fleets.len() > 1 && open != 0 {
            let likeliest =
                || bits(open).map(|cell| counts[cell] << 7 | cell as u32).max().unwrap_or(0) % 128;
            if first.is_none() && nested > 0 && fleets.len() > 2 {
                let reach = Reach { fleets: fleets.len(), cells: nested, nested: 0 };
                first = self.try_cells(fleets, hits, reach).into_iter().min().map(|(_, cell)| cell);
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
                misses += self.misses(alike, hits | shot, None, nested);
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
    fn fire(&self, fleets: &mut [Member], hits: Cells, shot: Cells) -> usize {
        let mut missed = 0;
        for index in 0..fleets.len() {
            let fleet = &mut fleets[index];
            if fleet.cells & shot == 0 {
                fleets.swap(index, missed);
                missed += 1;
                continue;
            }
            let mut ships = self.listing.ships[fleet.first_ship as usize..].iter();
            let ship = ships.find(|ship| ship.cells & shot != 0).expect("the fleet covers the cell");
            let is_sunk = self.answers.announces_sinkings() && ship.cells & !hits == shot;
            let is_named = self.answers.names_hits() || is_sunk && self.answers.names_sinkings();
            fleet.answer = u32::from(is_sunk) + if is_named { 2 * ship.class as u32 } else { 0 };
        }
        missed
    }
}

/// Also returns the cells with a count.
fn count(fleets: &[Member], hits: Cells) -> (Counts, Cells) {
    let (mut counts, mut open) = ([0; _], 0);
    for fleet in fleets {
        open |= fleet.cells & !hits;
        bits(fleet.cells & !hits).for_each(|cell| counts[cell] += 1);
    }
    (counts, open)
}

fn bits(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(bit)
    })
}
