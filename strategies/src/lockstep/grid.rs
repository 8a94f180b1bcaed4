use gunnery_engine::{Axis, Board};

use super::bits::Bits;

/// A set of cells for each lane.
///
/// Cells are stored row by row, with an empty one after each row and empty rows above and below,
/// so that a neighbour is a fixed offset and a pass over the board is one flat loop.
#[derive(Clone)]
pub(super) struct Grid<B> {
    board: Board,
    bits: Vec<B>,
}

impl<B: Bits> Grid<B> {
    const MARGIN_ROWS: usize = 2;

    pub(super) fn empty(board: Board, bits: B) -> Self {
        Self {
            board,
            bits: vec![bits.zeros(); (board.rows() + 2 * Self::MARGIN_ROWS) * (board.columns() + 1)],
        }
    }

    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.board.columns() + 1
    }

    /// The length of a flat pass. Slicing every grid to it lets the compiler drop the bounds checks.
    #[inline(always)]
    pub(super) fn span(&self) -> usize {
        self.board.rows() * self.stride()
    }

    /// For each cell, the one that is so many rows down and columns right.
    #[inline(always)]
    pub(super) fn shifted(&self, span: usize, down: isize, right: isize) -> &[B] {
        let start = (Self::MARGIN_ROWS as isize + down) * self.stride() as isize + right;
        &self.bits[start as usize..][..span]
    }

    #[inline(always)]
    pub(super) fn cells(&self, span: usize) -> &[B] {
        self.shifted(span, 0, 0)
    }

    /// The cells to write. Those between rows must stay empty.
    #[inline(always)]
    pub(super) fn cells_mut(&mut self, span: usize) -> &mut [B] {
        let start = Self::MARGIN_ROWS * self.stride();
        &mut self.bits[start..][..span]
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[B] {
        &self.bits[(Self::MARGIN_ROWS + row) * self.stride()..][..self.board.columns()]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [B] {
        let start = (Self::MARGIN_ROWS + row) * self.stride();
        &mut self.bits[start..][..self.board.columns()]
    }

    /// Makes the set the whole board in some lanes.
    #[inline(always)]
    pub(super) fn fill(&mut self, lanes: B) {
        for row in 0..self.board.rows() {
            for cell in self.row_mut(row) {
                *cell |= lanes;
            }
        }
    }

    /// Empties the set in some lanes.
    #[inline(always)]
    pub(super) fn clear(&mut self, lanes: B) {
        for cell in self.cells_mut(self.span()) {
            *cell &= !lanes;
        }
    }

    /// Adds a block in some lanes.
    #[inline(always)]
    pub(super) fn insert(&mut self, block: &Block<B>, lanes: B) {
        for (row, &in_row) in block.rows.iter().enumerate() {
            let in_row = in_row & lanes;
            for (cell, &in_column) in self.row_mut(row).iter_mut().zip(&block.columns) {
                *cell |= in_row & in_column;
            }
        }
    }

    /// Takes out a block in some lanes.
    #[inline(always)]
    pub(super) fn remove(&mut self, block: &Block<B>, lanes: B) {
        for (row, &in_row) in block.rows.iter().enumerate() {
            let in_row = in_row & lanes;
            for (cell, &in_column) in self.row_mut(row).iter_mut().zip(&block.columns) {
                *cell &= !(in_row & in_column);
            }
        }
    }

    /// Copies out one row for each lane.
    #[inline(always)]
    pub(super) fn read_row(&self, rows: &[B], line: &mut [B]) {
        line.fill(rows[0].zeros());
        // Two rows a pass halve the stores.
        let (pairs, last) = rows.as_chunks::<2>();
        for (pair, &[upper, lower]) in pairs.iter().enumerate() {
            for ((cell, &above), &below) in
                line.iter_mut().zip(self.row(2 * pair)).zip(self.row(2 * pair + 1))
            {
                *cell |= (upper & above) | (lower & below);
            }
        }
        for &in_row in last {
            for (cell, &source) in line.iter_mut().zip(self.row(rows.len() - 1)) {
                *cell |= in_row & source;
            }
        }
    }

    /// Copies out one column for each lane.
    #[inline(always)]
    pub(super) fn read_column(&self, columns: &[B], line: &mut [B]) {
        for (row, cell) in line.iter_mut().enumerate() {
            *cell = meet(self.row(row), columns);
        }
    }
}

/// The lanes where two lines share a cell.
#[inline(always)]
pub(super) fn meet<B: Bits>(one: &[B], other: &[B]) -> B {
    let mut shared = one[0].zeros();
    for (&one, &other) in one.iter().zip(other) {
        shared |= one & other;
    }
    shared
}

/// For each lane, the cells where some rows cross some columns: a shot, a ship, or a part of one.
#[derive(Clone)]
pub(super) struct Block<B> {
    pub(super) rows: Vec<B>,
    pub(super) columns: Vec<B>,
}

impl<B: Bits> Block<B> {
    pub(super) fn empty(board: Board, bits: B) -> Self {
        Self { rows: vec![bits.zeros(); board.rows()], columns: vec![bits.zeros(); board.columns()] }
    }

    /// The positions along an axis, and those across it.
    #[inline(always)]
    pub(super) fn along(&self, axis: Axis) -> (&[B], &[B]) {
        match axis {
            Axis::Horizontal => (&self.columns, &self.rows),
            Axis::Vertical => (&self.rows, &self.columns),
        }
    }

    #[inline(always)]
    pub(super) fn along_mut(&mut self, axis: Axis) -> (&mut [B], &mut [B]) {
        match axis {
            Axis::Horizontal => (&mut self.columns, &mut self.rows),
            Axis::Vertical => (&mut self.rows, &mut self.columns),
        }
    }
}
