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

use super::runs::{self, BySet, Runs};
use crate::{
    Board,
    exact::count::{CellCounts, Heatmap, Wide},
};

/// A row's kind has a bit for each upright that crosses it.
const KINDS: usize = 4;
const NEITHER: usize = 0b00;
const ONLY_A: usize = 0b01;
const ONLY_B: usize = 0b10;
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
        count.add::<32>([0, 0], &lengths, 1);
        for (a, like_a, others) in choices(&lengths) {
            count.add::<16>([a, 0], &others, like_a);
            for (b, like_b, across) in choices(&others).filter(|&(b, ..)| b <= a) {
                count.add::<8>([a, b], &across, like_a * like_b / if a == b { 2 } else { 1 });
            }
        }
        count
    }

    fn water(&self, row: usize, column: usize) -> i64 {
        let row = &self.lopsided_water[row * self.columns..][..self.columns];
        (row[column] + row[self.columns - 1 - column]) / 2
    }

    /// Adds copies of the fleets with these lengths upright, where 0 stands for no ship, and those lengths across.
    fn add<const SETS: usize>(&mut self, uprights: [usize; 2], across: &[usize], copies: i64) {
        let runs = Runs::<SETS>::new(across, self.columns);
        let [columns_a, columns_b] = uprights.map(|length| if length == 0 { 1 } else { self.columns });
        for overlap in Overlap::all(uprights, self.rows) {
            let (rows, columns) = (overlap.rows, self.columns);
            let free = |kind: usize, cuts| runs_between(cuts, columns).take_while(move |_| rows[kind] > 0);
            let mut water = [[0; Board::MAX_SIDE]; KINDS];
            let mut add_water = |kind: usize, cuts: u32, ways: &BySet<SETS>| {
                for run in free(kind, cuts) {
                    let more = runs.water(ways, run.len());
                    water[kind][run].iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
                }
            };
            // Water is linear in the ways, so those that cut a kind of row alike are summed first.
            let (mut all, mut by_b) = ([0; SETS], vec![[0; SETS]; columns_b]);
            for a in 0..columns_a.div_ceil(2) {
                let images = copies * if 2 * a + 1 == columns_a { 1 } else { 2 };
                let mut with_a = [0; SETS];
                for b in (0..columns_b).filter(|&b| a != b || overlap.rows[BOTH] == 0) {
                    let mut cumulants = [0; SETS];
                    for (kind, cuts) in [0, 1 << a, 1 << b, 1 << a | 1 << b].into_iter().enumerate() {
                        free(kind, cuts)
                            .for_each(|run| runs.add(&mut cumulants, run.len(), overlap.rows[kind]));
                    }
                    let ways = runs::exp(&cumulants).map(|ways| images * ways);
                    add_water(BOTH, 1 << a | 1 << b, &ways);
                    for sums in [&mut all, &mut with_a, &mut by_b[b]] {
                        sums.iter_mut().zip(ways).for_each(|(sum, ways)| *sum += ways);
                    }
                }
                add_water(ONLY_A, 1 << a, &with_a);
            }
            by_b.iter().enumerate().for_each(|(b, ways)| add_water(ONLY_B, 1 << b, ways));
            add_water(NEITHER, 0, &all);
            self.fleets += overlap.heights * all[SETS - 1];
            for (row, kinds) in self.lopsided_water.chunks_exact_mut(self.columns).zip(&overlap.kinds) {
                for (heights, water) in kinds.iter().zip(&water) {
                    row.iter_mut().zip(water).for_each(|(sum, water)| *sum += heights * water);
                }
            }
        }
    }
}

/// Each length once, with how many ships have it, and the ships that are left without one of them.
fn choices(lengths: &[usize]) -> impl Iterator<Item = (usize, i64, Vec<usize>)> {
    (0..lengths.len()).filter(|&ship| !lengths[..ship].contains(&lengths[ship])).map(|ship| {
        let like = lengths.iter().filter(|&&length| length == lengths[ship]).count();
        (lengths[ship], like as i64, [&lengths[..ship], &lengths[ship + 1..]].concat())
    })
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
