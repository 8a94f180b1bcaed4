//! Rank and select, bit-sliced: count each row's cells, draw an index below their sum, and find its cell.
//!
//! ```text
//!   the set     counts     index 3 is the fourth cell
//!   x . x .       2        -4 + 2 = -2
//!   . x x x       3        -2 + 3 =  1    passes zero: this row, with 1 cell to its right
//!       ^
//! ```

use gunnery_engine::{Key, Rules};

use super::{
    bits::{Bits, kernel, unrolled},
    grid::{Block, Grid},
    number::Binary,
    referee::CELL_DIGITS,
    stream::Streams,
};

/// Enough digits to count the cells of any row.
const ROW_DIGITS: usize = 5;

/// Draws one cell of a set in each lane, as [`Stream::pick`](gunnery_engine::Stream::pick) does.
pub(super) struct Picker<B> {
    streams: Streams,
    /// The digits of the number of cells in each row.
    counts: Vec<B>,
    /// Whether each set is the last one without the cell drawn from it. The counts are then kept up, not made anew.
    shrinks_by_one: bool,
    is_counted: bool,
    /// The lanes that started last and have drawn every time since, and the size of their shrinking sets.
    in_step: B,
    in_step_size: usize,
    open_cells: usize,
}

impl<B: Bits> Picker<B> {
    pub(super) fn new(rules: &Rules, bits: B, shrinks_by_one: bool) -> Self {
        let counts = bits.zeroed_vec(rules.board().rows() * ROW_DIGITS);
        Self {
            streams: Streams::new(),
            counts,
            shrinks_by_one,
            is_counted: false,
            in_step: bits.zeros(),
            in_step_size: 0,
            open_cells: rules.open_cells(),
        }
    }

    /// Starts some lanes, each from the next key.
    pub(super) fn restart(&mut self, lanes: B, keys: &[Key]) {
        kernel!(lanes, self.streams.restart(lanes, keys));
        (self.is_counted, self.in_step, self.in_step_size) = (false, lanes, self.open_cells);
    }

    /// Draws in some lanes. The `held` ones keep their streams for a later shot, and those of the others are spoilt.
    pub(super) fn pick(&mut self, cells: &Grid<B>, lanes: B, held: B, shot: &mut Block<B>) {
        if shot.rows.len() * shot.columns.len() < 1 << 7 && shot.columns.len() < 1 << 4 {
            kernel!(lanes, self.pick_with_digits::<7, 4>(cells, lanes, held, shot));
        } else {
            kernel!(lanes, self.pick_with_digits::<CELL_DIGITS, ROW_DIGITS>(cells, lanes, held, shot));
        }
    }

    /// `D` digits count the cells of the board, and `R` digits those of a row.
    #[inline(always)]
    fn pick_with_digits<const D: usize, const R: usize>(
        &mut self,
        cells: &Grid<B>,
        lanes: B,
        held: B,
        shot: &mut Block<B>,
    ) {
        let counts = &mut self.counts.as_chunks_mut::<R>().0[..shot.rows.len()];
        if !self.is_counted {
            unrolled!(columns = shot.columns.len(), {
                for (row, digits) in cells.rows(columns).zip(&mut *counts) {
                    let mut count = Binary::zero(lanes);
                    count.add_all(row);
                    *digits = count.0;
                }
            });
            self.is_counted = self.shrinks_by_one;
        }
        let mut sum = if self.shrinks_by_one && !(lanes & !self.in_step).any() {
            self.streams.index_below_shared::<B, D>(self.in_step_size, held)
        } else {
            let mut size = Binary::zero(lanes);
            for count in &*counts {
                size.add(&Binary(*count));
            }
            self.streams.index_below(size, held)
        };
        (self.in_step, self.in_step_size) = (self.in_step & lanes, self.in_step_size.saturating_sub(1));

        // Counting up from -1 - index passes zero in the row, and leaves the number of cells to the right.
        for digit in &mut sum.0 {
            *digit = lanes & !*digit;
        }
        let mut to_the_right = Binary::<B, R>::zero(lanes);
        for (in_row, count) in shot.rows.iter_mut().zip(&*counts) {
            *in_row = sum.add(&Binary(*count));
            for (digit, &summed) in to_the_right.0.iter_mut().zip(&sum.0) {
                *digit |= *in_row & summed;
            }
        }

        // The column is where counting back down along that row passes zero.
        unrolled!(columns = shot.columns.len(), {
            let line = &mut shot.columns[..columns];
            cells.read_row(&shot.rows, line);
            for in_column in line.iter_mut().rev() {
                *in_column = to_the_right.decrement(*in_column);
            }
        });

        if self.shrinks_by_one {
            for (&in_row, digits) in shot.rows.iter().zip(counts) {
                let mut count = Binary(*digits);
                count.decrement(in_row);
                *digits = count.0;
            }
        }
    }
}
