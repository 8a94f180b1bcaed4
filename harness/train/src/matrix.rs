//! The little linear algebra that a fit needs.
//!
//! The libraries for this pick their kernels by the CPU, and with them the order of each sum. Here every sum has one
//! order, so that a training gives the same weights on any machine.

use std::{
    array,
    ops::{Index, IndexMut},
};

use gunnery_engine::InstructionSet;
use gunnery_strategies::training::add_scaled;

/// The rows of a product whose sums stay in registers together.
const BLOCK_ROWS: usize = 4;

/// Row by row. Indexing gives a row.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    pub(crate) values: Vec<f32>,
    pub(crate) columns: usize,
}

impl Matrix {
    pub(crate) fn zeros(rows: usize, columns: usize) -> Self {
        Self { values: vec![0.0; rows * columns], columns }
    }

    pub(crate) fn identity(size: usize) -> Self {
        let mut matrix = Self::zeros(size, size);
        (0..size).for_each(|index| matrix[index][index] = 1.0);
        matrix
    }

    pub(crate) fn zeros_like(&self) -> Self {
        Self::zeros(self.rows(), self.columns)
    }

    pub(crate) fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    /// Adds a row, which is given in parts.
    pub(crate) fn push<const PARTS: usize>(&mut self, parts: [&[f32]; PARTS]) {
        parts.into_iter().for_each(|part| self.values.extend_from_slice(part));
    }

    pub(crate) fn transposed(&self) -> Self {
        let columns =
            (0..self.columns).flat_map(|column| self.values.iter().skip(column).step_by(self.columns));
        Self { values: columns.copied().collect(), columns: self.rows() }
    }

    pub(crate) fn times(&self, right: &Self) -> Self {
        let mut product = Self::zeros(self.rows(), right.columns);
        add_product(&mut product.values, Left { values: &self.values, steps: (self.columns, 1) }, right);
        product
    }

    /// The transpose of this, times another matrix.
    pub(crate) fn transposed_times(&self, right: &Self) -> Self {
        let mut product = Self::zeros(self.columns, right.columns);
        product.add_outer_products(self, right);
        product
    }

    /// Adds, for each row of two matrices, the one's numbers times the other's. It may have rows to spare.
    pub(crate) fn add_outer_products(&mut self, left: &Self, right: &Self) {
        let sums = &mut self.values[..left.columns * right.columns];
        add_product(sums, Left { values: &left.values, steps: (1, left.columns) }, right);
    }

    pub(crate) fn add(&mut self, times: f32, other: &Self) {
        add_scaled(&mut self.values, times, &other.values);
    }

    /// Moves a share of the way to another matrix.
    pub(crate) fn approach(&mut self, other: &Self, share: f32) {
        self.values.iter_mut().zip(&other.values).for_each(|(own, other)| *own += share * (other - *own));
    }

    /// Gram and Schmidt's process, on the rows in order. Returns false if they are too nearly dependent for it.
    pub(crate) fn orthonormalise(&mut self) -> bool {
        (0..self.rows()).all(|index| {
            let (earlier, rest) = self.values.split_at_mut(index * self.columns);
            let row = &mut rest[..self.columns];
            // The second round takes out the rounding errors of the first.
            for other in [&*earlier; 2].into_iter().flat_map(|rows| rows.chunks(self.columns)) {
                add_scaled(row, -dot(row, other), other);
            }
            let length = dot(row, row).sqrt();
            row.iter_mut().for_each(|value| *value /= length);
            length.is_normal()
        })
    }
}

impl Index<usize> for Matrix {
    type Output = [f32];

    fn index(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }
}

impl IndexMut<usize> for Matrix {
    fn index_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }
}

/// Both have one length.
#[inline(always)]
pub(crate) fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<16>(), other.as_chunks::<16>());
    let mut lanes = [0.0; 16];
    for (one, other) in one.iter().zip(other) {
        lanes = array::from_fn(|lane| lanes[lane] + one[lane] * other[lane]);
    }
    let quarters: [f32; 4] =
        array::from_fn(|at| (lanes[at] + lanes[at + 8]) + (lanes[at + 4] + lanes[at + 12]));
    quarters.into_iter().chain(one_rest.iter().zip(other_rest).map(|(one, other)| one * other)).sum()
}

/// The left side of a product, with the steps from one row and from one column to the next.
#[derive(Clone, Copy)]
struct Left<'a> {
    values: &'a [f32],
    steps: (usize, usize),
}

fn add_product(sums: &mut [f32], left: Left<'_>, right: &Matrix) {
    InstructionSet::best().vectorize(
        #[inline(always)]
        || {
            for (block, sums) in sums.chunks_mut(BLOCK_ROWS * right.columns).enumerate() {
                let mut column = 0;
                while column < right.columns {
                    let corner = (block * BLOCK_ROWS, column);
                    column += match right.columns - column {
                        16.. => add_block::<16>(sums, left, right, corner),
                        4.. => add_block::<4>(sums, left, right, corner),
                        _ => add_block::<1>(sums, left, right, corner),
                    };
                }
            }
        },
    );
}

/// Adds `LANES` columns of a few rows of a product, and returns that number.
#[inline(always)]
fn add_block<const LANES: usize>(
    sums: &mut [f32],
    Left { values, steps: (row_step, column_step) }: Left<'_>,
    right: &Matrix,
    (first_row, column): (usize, usize),
) -> usize {
    let last = sums.len() / right.columns - 1;
    let [a, b, c, d]: [usize; BLOCK_ROWS] = array::from_fn(|row| (first_row + row.min(last)) * row_step);
    let mut block = ([0.0; LANES], [0.0; LANES], [0.0; LANES], [0.0; LANES]);
    for (index, row) in right.values.chunks_exact(right.columns).enumerate() {
        let (at, row) = (index * column_step, row[column..].first_chunk().expect("the block is inside"));
        block = (
            plus(block.0, values[a + at], row),
            plus(block.1, values[b + at], row),
            plus(block.2, values[c + at], row),
            plus(block.3, values[d + at], row),
        );
    }
    for (sums, row) in sums.chunks_mut(right.columns).zip([block.0, block.1, block.2, block.3]) {
        add_scaled(&mut sums[column..][..LANES], 1.0, &row);
    }
    LANES
}

#[inline(always)]
fn plus<const LANES: usize>(mut sums: [f32; LANES], factor: f32, row: &[f32; LANES]) -> [f32; LANES] {
    for lane in 0..LANES {
        sums[lane] += factor * row[lane];
    }
    sums
}

#[cfg(test)]
pub(crate) mod tests {
    use gunnery_engine::{Key, Stream};

    use super::*;

    pub(crate) fn random(rows: usize, columns: usize, seed: u32) -> Matrix {
        let mut stream = Stream::new(Key::new([seed, 2, 3, 4]));
        Matrix { values: (0..rows * columns).map(|_| stream.fraction() as f32 - 0.5).collect(), columns }
    }

    #[test]
    fn a_product_has_the_bits_of_the_plain_sums() {
        for (rows, inner, columns) in [(1, 1, 1), (7, 5, 23), (8, 40, 32)] {
            let (left, right) = (random(rows, inner, 1), random(inner, columns, 2));
            let plain = |at: usize| (0..inner).map(|k| left[at / columns][k] * right[k][at % columns]).sum();
            let expected = Matrix { values: (0..rows * columns).map(plain).collect(), columns };
            assert_eq!(left.times(&right), expected);
            assert_eq!(left.transposed().transposed_times(&right), expected);
        }
    }

    #[test]
    fn rows_become_orthonormal_unless_they_are_dependent() {
        let mut rows = random(20, 20, 3);
        assert!(rows.orthonormalise());
        let mut error = rows.times(&rows.transposed());
        error.add(-1.0, &Matrix::identity(20));
        assert!(error.values.iter().all(|it| it.abs() < 1e-5));
        assert!(!Matrix::zeros(2, 2).orthonormalise());
    }
}
