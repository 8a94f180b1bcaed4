//! Grids of small numbers, and sums over boxes of them, in loops that compile to vector code.

use crate::Board;

/// The cells that one step of a loop handles: a whole board of the usual size.
pub(super) const LANES: usize = 128;
/// The bytes of a cache line. A vector that straddles two is slow to write.
const LINE: usize = 64;

/// Numbers for consecutive cells. All arithmetic wraps: only final results need to fit.
pub(super) type Chunk<T = u16> = [T; LANES];

/// The height and width of a box.
pub(super) type Size = (usize, usize);

/// Grids with a spare row and column, laid end to end with zeros between, so that no box needs clipping.
pub(super) struct Planes<T = u16> {
    numbers: Vec<T>,
    stride: usize,
    len: usize,
    /// Where the first grid begins, and the distance from each to the next.
    first: usize,
    pitch: usize,
}

/// The cells of a board's grid, the spare ones included.
pub(super) fn grid_cells(board: Board) -> usize {
    (board.rows() + 1) * (board.columns() + 1)
}

impl<T: Copy + Default> Planes<T> {
    /// `count` grids of zeros, for boxes that reach at most `reach` rows or columns beyond the board.
    pub(super) fn new(board: Board, count: usize, reach: usize) -> Self {
        let (stride, len) = (board.columns() + 1, grid_cells(board).next_multiple_of(LANES));
        let per_line = LINE / size_of::<T>();
        let gap = (reach * (stride + 1)).next_multiple_of(per_line);
        let numbers = vec![T::default(); per_line + count * (gap + len) + gap];
        let first = gap + numbers.as_ptr().align_offset(LINE).min(per_line);
        Self { numbers, stride, len, first, pitch: gap + len }
    }

    /// Where each chunk of a grid begins.
    #[inline(always)]
    pub(super) fn chunks(&self) -> impl Iterator<Item = usize> + use<T> {
        (0..self.len / LANES).map(|chunk| chunk * LANES)
    }

    /// The distance to the cell this many rows down and columns right.
    #[inline(always)]
    pub(super) fn offset(&self, (rows, columns): Size) -> usize {
        rows * self.stride + columns
    }

    /// Where a grid begins.
    #[inline(always)]
    pub(super) fn origin(&self, plane: usize) -> usize {
        self.first + plane * self.pitch
    }

    /// One grid's rows, each with its spare cell.
    #[inline(always)]
    pub(super) fn rows(&self, plane: usize) -> impl Iterator<Item = &[T]> {
        self.numbers[self.origin(plane)..][..self.len].chunks_exact(self.stride)
    }

    #[inline(always)]
    pub(super) fn read(&self, at: usize) -> &Chunk<T> {
        self.numbers[at..at + LANES].try_into().expect("the length is a chunk's")
    }

    #[inline(always)]
    pub(super) fn get(&self, plane: usize, chunk: usize) -> &Chunk<T> {
        self.read(self.origin(plane) + chunk)
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, plane: usize, chunk: usize) -> &mut Chunk<T> {
        let at = self.origin(plane) + chunk;
        (&mut self.numbers[at..at + LANES]).try_into().expect("the length is a chunk's")
    }

    /// Folds into each lane the numbers in the box whose top left corner is that lane's cell from `at`.
    #[inline(always)]
    pub(super) fn fold_box(&self, into: &mut Chunk<T>, mut at: usize, size: Size, fold: impl Fn(T, T) -> T) {
        let mut column = 0;
        for _ in 0..size.0 * size.1 {
            merge(into, self.read(at + column), &fold);
            (at, column) = if column + 1 == size.1 { (at + self.stride, 0) } else { (at, column + 1) };
        }
    }

    /// The same for the box whose bottom right corner is that lane's cell of a grid.
    #[inline(always)]
    pub(super) fn fold_box_behind(
        &self,
        into: &mut Chunk<T>,
        (plane, chunk): (usize, usize),
        size: Size,
        fold: impl Fn(T, T) -> T,
    ) {
        self.fold_box(into, self.origin(plane) + chunk - self.offset((size.0 - 1, size.1 - 1)), size, fold);
    }
}

impl Planes {
    /// Sets a grid to 1 where the bits of its rows are set, and to 0 elsewhere.
    #[inline(always)]
    pub(super) fn unpack(&mut self, plane: usize, rows: &[u32]) {
        const RUN: usize = u16::BITS as usize;
        let (origin, stride) = (self.origin(plane), self.stride);
        for (row, &bits) in rows.iter().enumerate() {
            for first in (0..stride - 1).step_by(RUN) {
                // A run spills zeros past its row, onto the next one or the gap.
                let numbers = &mut self.numbers[origin + row * stride + first..][..RUN];
                for (column, number) in numbers.iter_mut().enumerate() {
                    *number = ((bits >> first) as u16 & 1 << column).min(1);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn merge<T: Copy>(into: &mut Chunk<T>, other: &Chunk<T>, combine: impl Fn(T, T) -> T) {
    for lane in 0..LANES {
        into[lane] = combine(into[lane], other[lane]);
    }
}

#[inline(always)]
pub(super) fn sum(chunk: &Chunk) -> u32 {
    let mut sum = 0u32;
    for &number in chunk {
        sum = sum.wrapping_add(number.into());
    }
    sum
}
