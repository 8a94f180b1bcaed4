//! Grids of small numbers, and sums over boxes of them, in loops that compile to vector code.

use crate::Board;

/// The cells that one step of a loop handles.
pub(super) const LANES: usize = 64;

/// Numbers for consecutive cells. All arithmetic wraps: only final results need to fit.
pub(super) type Chunk = [u16; LANES];

/// The height and width of a box.
pub(super) type Size = (usize, usize);

/// Grids with a spare row and column, laid end to end with zeros between, so that no box needs clipping.
pub(super) struct Planes {
    numbers: Vec<u16>,
    stride: usize,
    len: usize,
    gap: usize,
}

impl Planes {
    /// `count` grids of zeros, for boxes that reach at most `reach` rows or columns beyond the board.
    pub(super) fn new(board: Board, count: usize, reach: usize) -> Self {
        let (stride, len) = (board.columns() + 1, Self::len_for(board));
        let gap = (reach * (stride + 1)).next_multiple_of(16);
        Self { numbers: vec![0; count * (gap + len) + gap], stride, len, gap }
    }

    /// The numbers in one grid.
    pub(super) fn len_for(board: Board) -> usize {
        ((board.rows() + 1) * (board.columns() + 1)).next_multiple_of(LANES)
    }

    /// Where each chunk of a grid begins.
    #[inline(always)]
    pub(super) fn chunks(&self) -> impl Iterator<Item = usize> + use<> {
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
        self.gap + plane * (self.gap + self.len)
    }

    #[inline(always)]
    fn plane_mut(&mut self, plane: usize) -> &mut [u16] {
        let origin = self.origin(plane);
        &mut self.numbers[origin..origin + self.len]
    }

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

    #[inline(always)]
    pub(super) fn read(&self, at: usize) -> &Chunk {
        self.numbers[at..].first_chunk().expect("the gaps are wide enough")
    }

    #[inline(always)]
    pub(super) fn get(&self, plane: usize, chunk: usize) -> Chunk {
        *self.read(self.origin(plane) + chunk)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, plane: usize, chunk: usize, numbers: Chunk) {
        self.plane_mut(plane)[chunk..chunk + LANES].copy_from_slice(&numbers);
    }

    /// Folds into each lane the numbers in the box whose top left corner is that lane's cell from `at`.
    #[inline(always)]
    pub(super) fn fold_box(&self, into: &mut Chunk, at: usize, size: Size, fold: impl Fn(u16, u16) -> u16) {
        for row in 0..size.0 {
            for column in 0..size.1 {
                *into = zip(*into, *self.read(at + self.offset((row, column))), &fold);
            }
        }
    }
}

#[inline(always)]
pub(super) fn zip(mut left: Chunk, right: Chunk, combine: impl Fn(u16, u16) -> u16) -> Chunk {
    for lane in 0..LANES {
        left[lane] = combine(left[lane], right[lane]);
    }
    left
}

#[inline(always)]
pub(super) fn sum(chunk: Chunk) -> u32 {
    let mut sum = 0u32;
    for number in chunk {
        sum = sum.wrapping_add(number.into());
    }
    sum
}
