//! The few operations that every layer needs. A column is one example.

use faer::{Accum, Mat, MatMut, MatRef, Par, linalg::matmul::matmul, unzip, zip};

pub(crate) fn add_product(sum: MatMut<'_, f32>, left: MatRef<'_, f32>, right: MatRef<'_, f32>) {
    matmul(sum, Accum::Add, left, right, 1.0, Par::Seq);
}

pub(crate) fn rectify(units: MatMut<'_, f32>) {
    zip!(units).for_each(|unzip!(unit)| *unit = unit.max(0.0));
}

/// Takes slopes back through [`rectify`].
pub(crate) fn silence(slopes: MatMut<'_, f32>, units: MatRef<'_, f32>) {
    zip!(slopes, units).for_each(|unzip!(slope, unit)| *slope *= f32::from(*unit > 0.0));
}

pub(crate) fn zeros_like<const N: usize>(matrices: &[Mat<f32>; N]) -> [Mat<f32>; N] {
    matrices.each_ref().map(|matrix| Mat::zeros(matrix.nrows(), matrix.ncols()))
}
