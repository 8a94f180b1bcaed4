use gunnery_engine::{Axis, Board, Rules};

use super::bits::{Bits, unrolled};

/// Compiles a block a second time for a copy of a line of ten cells, the usual length, which stays in registers.
macro_rules! in_registers {
    ($name:ident = $line:expr, $body:expr) => {
        match <[_; 10]>::try_from(&$line[..]) {
            Ok(ref $name) => $body,
            Err(_) => {
                let $name = &$line[..];
                $body
            }
        }
    };
}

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
        Self { board, bits: bits.zeroed_vec((board.rows() + 2 * Self::MARGIN_ROWS) * (board.columns() + 1)) }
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

    /// A pass that runs on through the empty rows below the board.
    #[inline(always)]
    pub(super) fn span_with_margin(&self) -> usize {
        self.span() + Self::MARGIN_ROWS * self.stride()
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

    /// Each row in turn. It is told the number of columns, so that an [`unrolled`] caller can make that a constant.
    #[inline(always)]
    pub(super) fn rows(&self, columns: usize) -> impl Iterator<Item = &[B]> {
        self.cells(self.span()).chunks_exact(columns + 1).map(move |row| &row[..columns])
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self, columns: usize) -> impl Iterator<Item = &mut [B]> {
        self.cells_mut(self.span()).chunks_exact_mut(columns + 1).map(move |row| &mut row[..columns])
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [B] {
        let start = (Self::MARGIN_ROWS + row) * self.stride();
        &mut self.bits[start..][..self.board.columns()]
    }

    /// Makes the set the whole board in some lanes.
    #[inline(always)]
    pub(super) fn fill(&mut self, lanes: B) {
        unrolled!(columns = self.board.columns(), {
            for row in self.rows_mut(columns) {
                for cell in row {
                    *cell |= lanes;
                }
            }
        });
    }

    /// Makes the set the cells that are not blocked in some lanes. It must hold no blocked cell in the others.
    #[inline(always)]
    pub(super) fn fill_open(&mut self, rules: &Rules, lanes: B) {
        self.fill(lanes);
        for cell in rules.blocked() {
            self.row_mut(cell.row())[cell.column()] = lanes.zeros();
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
        self.write::<true>(block, lanes);
    }

    /// Takes out a block in some lanes.
    #[inline(always)]
    pub(super) fn remove(&mut self, block: &Block<B>, lanes: B) {
        self.write::<false>(block, lanes);
    }

    #[inline(always)]
    fn write<const VALUE: bool>(&mut self, block: &Block<B>, lanes: B) {
        in_registers!(in_columns = block.columns, {
            for (row, &in_row) in self.rows_mut(in_columns.len()).zip(&block.rows) {
                for (cell, &in_column) in row.iter_mut().zip(in_columns) {
                    let inside = in_row & lanes & in_column;
                    *cell = if VALUE { *cell | inside } else { *cell & !inside };
                }
            }
        });
    }

    /// Takes out a block, and returns the lanes where it meets another set. The stores hide the cost of looking.
    #[inline(always)]
    pub(super) fn remove_and_meet(&mut self, block: &Block<B>, other: &Self) -> B {
        let mut met = block.rows[0].zeros();
        in_registers!(in_columns = block.columns, {
            let rows = self.rows_mut(in_columns.len()).zip(other.rows(in_columns.len()));
            for ((row, other), &in_row) in rows.zip(&block.rows) {
                for (column, &in_column) in in_columns.iter().enumerate() {
                    let inside = in_row & in_column;
                    row[column] &= !inside;
                    met |= inside & other[column];
                }
            }
        });
        met
    }

    /// Makes the set the cells of some blocks, whose rows come one block after another, as do their columns.
    #[inline(always)]
    pub(super) fn cover(&mut self, rows: &[B], columns: &[B]) {
        let (height, zeros) = (self.board.rows(), rows[0].zeros());
        unrolled!(width = self.board.columns(), {
            for (index, row) in self.rows_mut(width).enumerate() {
                let mut covered = [zeros; Board::MAX_SIDE];
                for (rows, columns) in rows.chunks_exact(height).zip(columns.chunks_exact(width)) {
                    for (cell, &in_column) in covered.iter_mut().zip(columns) {
                        *cell |= rows[index] & in_column;
                    }
                }
                row.copy_from_slice(&covered[..width]);
            }
        });
    }

    /// Adds the cells that share an edge with one cell, in some lanes, and returns those where the set then meets
    /// another. It works in `scratch`.
    #[inline(always)]
    pub(super) fn insert_neighbours(
        &mut self,
        cell: &Block<B>,
        lanes: B,
        other: &Self,
        scratch: &mut Block<B>,
    ) -> B {
        for (near, line) in [(&mut scratch.rows, &cell.rows), (&mut scratch.columns, &cell.columns)] {
            unrolled!(length = line.len(), {
                for (position, near) in near[..length].iter_mut().enumerate() {
                    *near = lanes & beside(&line[..length], position);
                }
            });
        }
        let mut met = lanes.zeros();
        in_registers!(in_columns = cell.columns, {
            let beside_columns = &scratch.columns[..in_columns.len()];
            let rows = self.rows_mut(in_columns.len()).zip(other.rows(in_columns.len()));
            for ((row, other), (&in_row, &beside_row)) in rows.zip(cell.rows.iter().zip(&scratch.rows)) {
                for (column, &in_column) in in_columns.iter().enumerate() {
                    row[column] |= (beside_row & in_column) | (in_row & beside_columns[column]);
                    met |= row[column] & other[column];
                }
            }
        });
        met
    }

    /// Copies out one row for each lane.
    #[inline(always)]
    pub(super) fn read_row(&self, in_rows: &[B], line: &mut [B]) {
        let zeros = in_rows[0].zeros();
        if let Ok(line) = <&mut [B; 10]>::try_from(&mut *line) {
            // The usual line fits in registers.
            let mut found = [zeros; 10];
            self.add_rows(in_rows, &mut found);
            *line = found;
        } else {
            line.fill(zeros);
            self.add_rows(in_rows, line);
        }
    }

    #[inline(always)]
    fn add_rows(&self, in_rows: &[B], line: &mut [B]) {
        for (row, &in_row) in self.rows(line.len()).zip(in_rows) {
            for (found, &cell) in line.iter_mut().zip(row) {
                *found |= in_row & cell;
            }
        }
    }

    /// Copies out one column for each lane.
    #[inline(always)]
    pub(super) fn read_column(&self, in_columns: &[B], line: &mut [B]) {
        unrolled!(columns = in_columns.len(), {
            for (cell, row) in line.iter_mut().zip(self.rows(columns)) {
                *cell = meet(row, in_columns);
            }
        });
    }
}

/// The lanes where a position next to this one is set.
#[inline(always)]
fn beside<B: Bits>(line: &[B], position: usize) -> B {
    let zeros = line[0].zeros();
    *line.get(position.wrapping_sub(1)).unwrap_or(&zeros) | *line.get(position + 1).unwrap_or(&zeros)
}

/// The lanes where two lines of one length share a cell.
#[inline(always)]
pub(super) fn meet<B: Bits>(one: &[B], other: &[B]) -> B {
    unrolled!(length = one.len(), {
        let (other, mut shared) = (&other[..length], one[0].zeros());
        for position in 0..length {
            shared |= one[position] & other[position];
        }
        shared
    })
}

/// For each lane, the cells where some rows cross some columns: a shot, a ship, or a part of one.
#[derive(Clone)]
pub(super) struct Block<B> {
    pub(super) rows: Vec<B>,
    pub(super) columns: Vec<B>,
}

impl<B: Bits> Block<B> {
    pub(super) fn empty(board: Board, bits: B) -> Self {
        Self { rows: bits.zeroed_vec(board.rows()), columns: bits.zeroed_vec(board.columns()) }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.keep(self.rows[0].zeros());
    }

    /// Empties it outside some lanes.
    #[inline(always)]
    pub(super) fn keep(&mut self, lanes: B) {
        for line in [&mut self.rows, &mut self.columns] {
            unrolled!(length = line.len(), {
                for position in &mut line[..length] {
                    *position &= lanes;
                }
            });
        }
    }

    /// Takes in the rows and columns of another block, in some lanes.
    #[inline(always)]
    pub(super) fn extend(&mut self, other: &Self, lanes: B) {
        self.extend_by_lines(&other.rows, &other.columns, lanes);
    }

    #[inline(always)]
    pub(super) fn extend_by_lines(&mut self, rows: &[B], columns: &[B], lanes: B) {
        for (line, more) in [(&mut self.rows, rows), (&mut self.columns, columns)] {
            unrolled!(length = line.len(), {
                for (position, &more) in line[..length].iter_mut().zip(&more[..length]) {
                    *position |= more & lanes;
                }
            });
        }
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
