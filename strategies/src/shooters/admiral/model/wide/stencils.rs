//! Reads the cells near a shot as a few *motifs*, each of which has a row of weights to itself.
//!
//! A *stencil* is a handful of offsets from the shot, and a motif is one way for the cells there to be marked.
//! Mirror images are one motif.

use std::sync::LazyLock;

use gunnery_engine::{Board, Cell};

use super::surroundings::Lines;
use crate::shooters::admiral::model::plane::Plane;

type Offset = (isize, isize);

/// The cells that touch the shot, and the nearest of its own colour.
const RING: [Offset; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const DIAMOND: [Offset; 8] = [(-2, 0), (-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1), (2, 0)];
/// Cells further out in one quarter of the board, which share a sparse lattice with the shot.
const WEDGE: [Offset; 6] = [(2, 2), (0, 4), (4, 0), (1, 3), (3, 1), (1, 1)];
/// No offset is longer.
const REACH: usize = 4;
/// A line with this many open cells on one side is as good as a longer one.
const LONG_LINE: usize = 5;
/// The share of the best worth that makes a cell a *rival*.
const RIVAL: f32 = 0.7;

/// Where the motifs of each stencil begin. The diamond marks rivals, and the others open water.
const FIRST_WEDGE: u8 = 51;
const FIRST_RING: u8 = FIRST_WEDGE + 40;
const FIRST_LINE: u8 = FIRST_RING + 51;
pub const MOTIFS: usize = FIRST_LINE as usize + (LONG_LINE + 1) * (LONG_LINE + 2) / 2;
/// One in the diamond, one in each of four wedges, one in the ring, and one along each line.
pub const MOTIFS_A_CELL: usize = 8;

/// For the diamond, the wedge and the ring: the motif of each set of marks.
static NUMBERS: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| [number(&DIAMOND, 0), number(&WEDGE, FIRST_WEDGE), number(&RING, FIRST_RING)]);

/// A word for each row, with a margin all round.
type Marks = [u32; Board::MAX_SIDE + 2 * REACH];

#[derive(Clone)]
pub(super) struct Stencils {
    open: Marks,
    rivals: Marks,
}

impl Stencils {
    pub(super) const UNMARKED: Self = Self { open: [0; _], rivals: [0; _] };

    /// With a word for each row of open cells.
    pub(super) fn update(&mut self, open: &[u32], worth: &Plane, best_worth: f32) {
        for (row, open) in open.iter().enumerate() {
            let is_rival = |&worth: &f32| u32::from(worth >= RIVAL * best_worth);
            let rivals = worth.row(row).iter().rev().fold(0, |rivals, worth| rivals << 1 | is_rival(worth));
            (self.open[row + REACH], self.rivals[row + REACH]) = (open << REACH, (rivals & open) << REACH);
        }
    }

    #[inline(always)]
    pub(super) fn motifs(&self, cell: Cell, lines: Lines) -> [u8; MOTIFS_A_CELL] {
        let [diamonds, wedges, rings] = &*NUMBERS;
        let (open, rivals) = (window(&self.open, cell), window(&self.rivals, cell));
        let line = |[before, after]: [usize; 2]| {
            let (short, long) = (before.min(after).min(LONG_LINE), before.max(after).min(LONG_LINE));
            FIRST_LINE + (long * (long + 1) / 2 + short) as u8
        };
        [
            diamonds[read(&rivals, &DIAMOND, (1, 1))],
            wedges[read(&open, &WEDGE, (1, 1))],
            wedges[read(&open, &WEDGE, (-1, 1))],
            wedges[read(&open, &WEDGE, (1, -1))],
            wedges[read(&open, &WEDGE, (-1, -1))],
            rings[read(&open, &RING, (1, 1))],
            line(lines[0]),
            line(lines[1]),
        ]
    }
}

/// The marks within reach of a cell.
#[inline(always)]
fn window(marks: &Marks, cell: Cell) -> [u32; 2 * REACH + 1] {
    let mut rows = *marks[cell.row()..].first_chunk().expect("the marks have a margin");
    rows.iter_mut().for_each(|row| *row >>= cell.column());
    rows
}

/// A bit for each offset from the middle of a window, once the stencil is flipped by these signs.
#[inline(always)]
fn read<const N: usize>(
    window: &[u32; 2 * REACH + 1],
    stencil: &[Offset; N],
    (down, right): Offset,
) -> usize {
    let mut marks = 0;
    for (bit, &(y, x)) in stencil.iter().enumerate() {
        marks |=
            (window[REACH.wrapping_add_signed(down * y)] >> REACH.wrapping_add_signed(right * x) & 1) << bit;
    }
    marks as usize
}

/// Numbers the motifs of a stencil from `first` on, in the order of each one's least image.
fn number(stencil: &[Offset], first: u8) -> Vec<u8> {
    let image = |marks: usize, symmetry: u8| -> Option<usize> {
        let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
        let moved = |&(y, x): &Offset| {
            if sign(4) > 0 { (sign(1) * y, sign(2) * x) } else { (sign(2) * x, sign(1) * y) }
        };
        let bits = stencil.iter().map(|offset| stencil.iter().position(|&other| other == moved(offset)));
        bits.enumerate().map(|(from, to)| Some((marks >> from & 1) << to?)).sum()
    };
    let least_image = |marks| (0..8).filter_map(|symmetry| image(marks, symmetry)).fold(marks, usize::min);
    let least: Vec<_> = (0..1 << stencil.len()).map(least_image).collect();
    let mut motifs = least.clone();
    motifs.sort();
    motifs.dedup();
    least.iter().map(|least| first + motifs.partition_point(|motif| motif < least) as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stencil_has_as_many_motifs_as_burnsides_lemma_gives() {
        let ends = NUMBERS.each_ref().map(|numbers| numbers.iter().max().unwrap() + 1);
        assert_eq!(ends, [FIRST_WEDGE, FIRST_RING, FIRST_LINE]);
    }

    #[test]
    fn a_turned_board_has_the_same_motifs() {
        let motifs = |moved: fn(usize, usize) -> (usize, usize)| {
            let mut marks = Stencils::UNMARKED.open;
            for (row, column) in
                [(0, 3), (1, 2), (2, 1), (2, 4), (4, 5), (5, 4), (6, 3)].map(|(y, x)| moved(y, x))
            {
                marks[row + REACH] |= 1 << (column + REACH);
            }
            let (row, column) = moved(2, 3);
            let mut motifs =
                Stencils { open: marks, rivals: marks }.motifs(Cell::new(row, column), [[0, 1], [7, 0]]);
            motifs.sort_unstable();
            motifs
        };
        assert_eq!(motifs(|row, column| (row, column)), motifs(|row, column| (column, 9 - row)));
        assert_ne!(motifs(|row, column| (row, column)), motifs(|row, column| (row, column / 2)));
    }
}
