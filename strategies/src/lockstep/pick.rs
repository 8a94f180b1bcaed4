use gunnery_engine::Board;

use super::{
    bits::{Bits, kernel},
    grid::{Block, Grid},
    number::Binary,
    stream::Streams,
};

/// Enough digits to count the cells of any row, with room to wrap below zero only once.
const ROW_DIGITS: usize = 5;

/// Draws one cell of a set in each of some lanes, as [`Stream::pick`](gunnery_engine::Stream::pick) does.
pub(super) fn pick<B: Bits>(cells: &Grid<B>, lanes: B, streams: &mut Streams<B>, shot: &mut Block<B>) {
    if shot.rows.len() * shot.columns.len() < 1 << 7 {
        kernel!(lanes, pick_with_digits::<B, 7>(cells, lanes, streams, shot));
    } else {
        kernel!(lanes, pick_with_digits::<B, 10>(cells, lanes, streams, shot));
    }
}

#[inline(always)]
fn pick_with_digits<B: Bits, const D: usize>(
    cells: &Grid<B>,
    lanes: B,
    streams: &mut Streams<B>,
    shot: &mut Block<B>,
) {
    let mut size = Binary::<B, D>::zero(lanes);
    let mut sizes = arrayvec::ArrayVec::<_, { Board::MAX_SIDE }>::new();
    for row in 0..shot.rows.len() {
        size.add_all(cells.row(row));
        sizes.push(size);
    }
    let index = streams.index_below(&size, lanes);

    // The row is the first that takes the running size past the index.
    let mut before = Binary::<B, ROW_DIGITS>::zero(lanes);
    let mut searching = lanes;
    for (in_row, size) in shot.rows.iter_mut().zip(&sizes) {
        *in_row = searching & index.is_below(size);
        searching ^= *in_row;
        for place in 0..ROW_DIGITS {
            before.0[place] = searching.select(size.0[place], before.0[place]);
        }
    }

    // The column is where counting down along that row passes zero.
    let mut rest = before;
    rest.0.copy_from_slice(&index.0[..ROW_DIGITS]);
    rest.subtract(&before);
    cells.read_row(&shot.rows, &mut shot.columns);
    for in_column in &mut shot.columns {
        *in_column = rest.decrement(*in_column);
    }
}
