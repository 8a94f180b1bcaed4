//! Counts five ships that may touch on an empty board, without trying their places one by one.
//!
//! Three or more of them lie the same way, say across. The other two at most, the *uprights*, cut the rows
//! into [`Runs`]. Those depend on the uprights' columns, and on their rows only through how many they share:
//!
//! ```text
//! . . a . . . . .    crossed by a:     runs of 2 and 5
//! . . a . . b . .    crossed by both:  runs of 2, 2 and 2
//! . . . . . b . .    crossed by b:     runs of 5 and 2
//! . . . . . . . .    crossed by none:  a run of 8
//! ```

use std::{iter, ops::Range};

use super::runs::Runs;
use crate::{
    Board,
    exact::count::{CellCounts, Heatmap, Wide},
};

/// A row's kind has a bit for each upright that crosses it.
const KINDS: usize = 4;
const BOTH: usize = 0b11;

/// `orders` is how often a fleet is met, since like ships can change places.
pub(super) fn heatmap(board: Board, lengths: [usize; 5], orders: i64) -> Heatmap {
    let (rows, columns) = (board.rows(), board.columns());
    let across = MostlyAcross::count(rows, columns, lengths);
    let down = (rows != columns).then(|| MostlyAcross::count(columns, rows, lengths));
    let down = down.as_ref().unwrap_or(&across);
    let fleets = across.fleets + down.fleets;
    let water = |row, column| across.water(row, column) + down.water(column, row);
    let cells = board.cells().map(|cell| ((fleets - water(cell.row(), cell.column())) / orders) as u128);
    Heatmap { fleets: Wide::from(fleets / orders), cells: CellCounts::Narrow(cells.collect()) }
}

/// The fleets in which most ships lie across. There are under 1,300⁵ of them, which fits a word many times over.
struct MostlyAcross {
    rows: usize,
    columns: usize,
    fleets: i64,
    /// The fleets that leave each cell as water, with some counted in place of their mirror images.
    lopsided_water: Vec<i64>,
}

impl MostlyAcross {
    fn count(rows: usize, columns: usize, lengths: [usize; 5]) -> Self {
        let mut count = Self { rows, columns, fleets: 0, lopsided_water: vec![0; rows * columns] };
        let without = |uprights: &[usize]| -> Vec<_> {
            (0..lengths.len()).filter(|ship| !uprights.contains(ship)).map(|ship| lengths[ship]).collect()
        };
        count.add::<32>([0, 0], &lengths);
        for a in 0..lengths.len() {
            count.add::<16>([lengths[a], 0], &without(&[a]));
            for b in 0..a {
                count.add::<8>([lengths[a], lengths[b]], &without(&[a, b]));
            }
        }
        count
    }

    fn water(&self, row: usize, column: usize) -> i64 {
        let row = &self.lopsided_water[row * self.columns..][..self.columns];
        (row[column] + row[self.columns - 1 - column]) / 2
    }

    /// Adds the fleets with these lengths upright, where 0 stands for no ship, and those lengths across.
    fn add<const SETS: usize>(&mut self, uprights: [usize; 2], across: &[usize]) {
        let runs = Runs::<SETS>::new(across, self.columns);
        let [columns_a, columns_b] = uprights.map(|length| if length == 0 { 1 } else { self.columns });
        for overlap in Overlap::all(uprights, self.rows) {
            let mut water = [[0; Board::MAX_SIDE]; KINDS];
            for a in 0..columns_a.div_ceil(2) {
                let images = if 2 * a + 1 == columns_a { 1 } else { 2 };
                for b in (0..columns_b).filter(|&b| a != b || overlap.rows[BOTH] == 0) {
                    let cuts: [u32; KINDS] = [0, 1 << a, 1 << b, 1 << a | 1 << b];
                    let free = || {
                        let kinds = (0..KINDS).filter(|&kind| overlap.rows[kind] > 0);
                        kinds.flat_map(|kind| iter::repeat(kind).zip(runs_between(cuts[kind], self.columns)))
                    };
                    let ways = runs.ways(free().map(|(kind, run)| (run.len(), overlap.rows[kind])));
                    free().for_each(|(kind, run)| {
                        let more = runs.water(&ways, run.len());
                        water[kind][run].iter_mut().zip(more).for_each(|(sum, more)| *sum += images * more);
                    });
                    self.fleets += images * overlap.heights * ways[SETS - 1];
                }
            }
            for (row, kinds) in self.lopsided_water.chunks_exact_mut(self.columns).zip(&overlap.kinds) {
                for (heights, water) in kinds.iter().zip(&water) {
                    row.iter_mut().zip(water).for_each(|(sum, water)| *sum += heights * water);
                }
            }
        }
    }
}

/// The heights at which the uprights share one number of rows.
struct Overlap {
    /// How many pairs of heights there are.
    heights: i64,
    /// The rows of each kind.
    rows: [usize; KINDS],
    /// By row and kind: how many of the pairs make it so.
    kinds: [[i64; KINDS]; Board::MAX_SIDE],
}

impl Overlap {
    fn all(uprights: [usize; 2], rows: usize) -> impl Iterator<Item = Self> {
        let none = || Self { heights: 0, rows: [0; KINDS], kinds: [[0; KINDS]; Board::MAX_SIDE] };
        let mut all: Vec<_> = iter::repeat_with(none).take(uprights[1] + 1).collect();
        let spans = |length: usize| {
            let tops = if length == 0 { 1 } else { (rows + 1).saturating_sub(length) };
            (0..tops).map(move |top| top..top + length)
        };
        for a in spans(uprights[0]) {
            for b in spans(uprights[1]) {
                let shared = a.end.min(b.end).saturating_sub(a.start.max(b.start));
                let overlap = &mut all[shared];
                overlap.heights += 1;
                overlap.rows =
                    [rows + shared - a.len() - b.len(), a.len() - shared, b.len() - shared, shared];
                for (row, kinds) in overlap.kinds[..rows].iter_mut().enumerate() {
                    kinds[usize::from(a.contains(&row)) | usize::from(b.contains(&row)) << 1] += 1;
                }
            }
        }
        all.into_iter().filter(|overlap| overlap.heights > 0)
    }
}

/// The runs of a row, which has a bit in `cuts` for each cell that is taken.
fn runs_between(cuts: u32, columns: usize) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut ends) = (0, cuts | 1 << columns);
    iter::from_fn(move || {
        let end = (ends != 0).then(|| ends.trailing_zeros() as usize)?;
        ends &= ends - 1;
        Some(std::mem::replace(&mut start, end + 1)..end)
    })
}
