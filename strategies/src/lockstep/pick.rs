use gunnery_engine::Board;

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
    streams: Streams<B>,
    /// The digits of the number of cells in each row.
    counts: Vec<B>,
    /// Whether each set is the last one without the cell drawn from it. The counts are then kept up, not made anew.
    dwindles: bool,
    is_counted: bool,
    /// The lanes that started last and have drawn every time since, and the size of their dwindling sets.
    peers: B,
    peers_size: usize,
    area: usize,
}

impl<B: Bits> Picker<B> {
    pub(super) fn new(board: Board, bits: B, dwindles: bool) -> Self {
        let counts = vec![bits.zeros(); board.rows() * ROW_DIGITS];
        Self {
            streams: Streams::new(bits),
            counts,
            dwindles,
            is_counted: false,
            peers: bits.zeros(),
            peers_size: 0,
            area: board.area(),
        }
    }

    /// Starts some lanes from the 128 bits of their keys.
    pub(super) fn restart(&mut self, lanes: B, keys: &[B]) {
        kernel!(lanes, self.streams.restart(lanes, keys));
        (self.is_counted, self.peers, self.peers_size) = (false, lanes, self.area);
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
            self.is_counted = self.dwindles;
        }
        self.streams.draw(held);
        let mut sum = if self.dwindles && !(lanes & !self.peers).any() {
            self.streams.index_below_shared::<D>(self.peers_size)
        } else {
            let mut size = Binary::zero(lanes);
            for count in &*counts {
                size.add(&Binary(*count));
            }
            self.streams.index_below(&size)
        };
        (self.peers, self.peers_size) = (self.peers & lanes, self.peers_size.saturating_sub(1));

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
        cells.read_row(&shot.rows, &mut shot.columns);
        for in_column in shot.columns.iter_mut().rev() {
            *in_column = to_the_right.decrement(*in_column);
        }

        if self.dwindles {
            for (&in_row, digits) in shot.rows.iter().zip(counts) {
                let mut count = Binary(*digits);
                count.decrement(in_row);
                *digits = count.0;
            }
        }
    }
}
