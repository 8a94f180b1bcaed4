use gunnery_engine::Board;

use super::{
    bits::{Bits, kernel, unrolled},
    grid::{Block, Grid},
    number::Binary,
    referee::CELL_DIGITS,
    stream::Streams,
};

/// Draws one cell of a set in each lane, as [`Stream::pick`](gunnery_engine::Stream::pick) does.
pub(super) struct Picker<B> {
    streams: Streams<B>,
    /// The digits of the number of cells down to the end of each row.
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
        let counts = vec![bits.zeros(); board.rows() * CELL_DIGITS];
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
        if shot.rows.len() * shot.columns.len() < 1 << 7 && shot.columns.len() <= 1 << 4 {
            kernel!(lanes, self.pick_with_digits::<7, 4>(cells, lanes, held, shot));
        } else {
            kernel!(lanes, self.pick_with_digits::<CELL_DIGITS, 5>(cells, lanes, held, shot));
        }
    }

    /// `D` digits count the cells of the board, and `R` digits number those of a row.
    #[inline(always)]
    fn pick_with_digits<const D: usize, const R: usize>(
        &mut self,
        cells: &Grid<B>,
        lanes: B,
        held: B,
        shot: &mut Block<B>,
    ) {
        let counts = &mut self.counts.as_chunks_mut::<D>().0[..shot.rows.len()];
        if !self.is_counted {
            let mut size = Binary::<B, D>::zero(lanes);
            unrolled!(columns = shot.columns.len(), {
                for (row, count) in cells.rows(columns).zip(&mut *counts) {
                    size.add_all(row);
                    *count = size.0;
                }
            });
            self.is_counted = self.dwindles;
        }
        let (size, counts) = counts.split_last_mut().expect("a board has a row");
        let index = if self.dwindles && !(lanes & !self.peers).any() {
            self.streams.index_below_shared(self.peers_size)
        } else {
            self.streams.index_below(&Binary(*size))
        };
        self.streams.advance(held);

        // The row is the last that has no more cells above it than the index.
        let (mut above, mut searching) = (Binary::<B, R>::zero(lanes), lanes);
        for (in_row, count) in shot.rows[1..].iter_mut().zip(counts).rev() {
            let higher = searching & index.is_below(&Binary(*count));
            (*in_row, searching) = (searching ^ higher, higher);
            for (digit, &counted) in above.0.iter_mut().zip(&*count) {
                *digit |= *in_row & counted;
            }
            if self.dwindles {
                discount(count, higher);
            }
        }
        shot.rows[0] = searching;
        if self.dwindles {
            discount(size, lanes);
            (self.peers, self.peers_size) = (self.peers & lanes, self.peers_size.saturating_sub(1));
        }

        // The column is where counting down along that row passes zero.
        let mut rest = above;
        rest.0.copy_from_slice(&index.0[..R]);
        rest.subtract(&above);
        cells.read_row(&shot.rows, &mut shot.columns);
        for in_column in &mut shot.columns {
            *in_column = rest.decrement(*in_column);
        }
    }
}

#[inline(always)]
fn discount<B: Bits, const D: usize>(digits: &mut [B; D], lanes: B) {
    let mut count = Binary(*digits);
    count.decrement(lanes);
    *digits = count.0;
}
