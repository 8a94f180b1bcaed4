use arrayvec::ArrayVec;
use gunnery_engine::Board;

use super::{
    bits::{Bits, kernel, unrolled},
    grid::{Block, Grid},
    number::Binary,
    stream::Streams,
};

/// Draws one cell of a set in each of some lanes, as [`Stream::pick`](gunnery_engine::Stream::pick) does.
///
/// The `held` lanes keep their streams for a later shot. Those of the others are spoilt.
pub(super) fn pick<B: Bits>(
    cells: &Grid<B>,
    lanes: B,
    held: B,
    streams: &mut Streams<B>,
    shot: &mut Block<B>,
) {
    if shot.rows.len() * shot.columns.len() < 1 << 7 && shot.columns.len() <= 1 << 4 {
        kernel!(lanes, pick_with_digits::<B, 7, 4>(cells, lanes, held, streams, shot));
    } else {
        kernel!(lanes, pick_with_digits::<B, 10, 5>(cells, lanes, held, streams, shot));
    }
}

/// `D` digits count the cells of the board, and `R` digits number those of a row.
#[inline(always)]
fn pick_with_digits<B: Bits, const D: usize, const R: usize>(
    cells: &Grid<B>,
    lanes: B,
    held: B,
    streams: &mut Streams<B>,
    shot: &mut Block<B>,
) {
    let mut size = Binary::<B, D>::zero(lanes);
    let mut sizes_above = ArrayVec::<_, { Board::MAX_SIDE }>::new();
    unrolled!(columns = shot.columns.len(), {
        for row in cells.rows(columns) {
            sizes_above.push(size);
            size.add_all(row);
        }
    });
    let index = streams.index_below(&size, held);

    // The row is the last that has no more cells above it than the index.
    let (mut above, mut searching) = (Binary::<B, R>::zero(lanes), lanes);
    for (in_row, size) in shot.rows.iter_mut().zip(&sizes_above).rev() {
        let here = searching & !index.is_below(size);
        (*in_row, searching) = (here, searching ^ here);
        for place in 0..R {
            above.0[place] |= here & size.0[place];
        }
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
