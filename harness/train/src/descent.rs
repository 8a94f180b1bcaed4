//! Scales the slope of a matrix of weights by how much each direction matters.
//!
//! The directions are the eigenvectors of the slope's two Kronecker factors, and each has a mean square of its own
//! (George, Laurent, Bouthillier, Ballas and Vincent, 2018). A slope is nearly all noise, so that square is the Fisher
//! information times the variance of a regret. The eigenvectors follow the factors by a round of power iteration now
//! and then (Vyas and others, 2024).

use crate::matrix::{Matrix, dot};

/// The steps for which the factors are remembered, and the mean squares.
const MEMORY: [usize; 2] = [400, 100];
/// The steps between new eigenvectors, once the first few have passed.
const REFRESH: usize = 32;
/// The steps that only measure.
const MEASURING: usize = 8;

#[derive(Clone)]
pub(crate) struct Descent {
    /// By rows and by columns. A basis has a direction in each row.
    factors: [Matrix; 2],
    bases: [Matrix; 2],
    squares: Matrix,
}

impl Descent {
    pub(crate) fn new(weights: &Matrix) -> Self {
        let sides = [weights.rows(), weights.columns];
        Self {
            factors: sides.map(|side| Matrix::zeros(side, side)),
            bases: sides.map(Matrix::identity),
            squares: weights.zeros_like(),
        }
    }

    pub(crate) fn state(&mut self) -> impl Iterator<Item = &mut Matrix> {
        self.factors.iter_mut().chain(&mut self.bases).chain([&mut self.squares])
    }

    /// Moves the weights against the slope of a step, counted from 1. In each direction it goes
    /// `stride(mean square)` times as far.
    pub(crate) fn descend(
        &mut self,
        weights: &mut Matrix,
        (slope, step): (&Matrix, usize),
        stride: impl Fn(f32) -> f32,
    ) {
        let [of_factors, of_squares] = MEMORY.map(|memory| 1.0 / memory.min(step) as f32);
        for (factor, slope) in self.factors.iter_mut().zip([&slope.transposed(), slope]) {
            factor.approach(&slope.transposed_times(slope), of_factors);
        }
        if step < REFRESH && step.is_multiple_of(4) || step.is_multiple_of(REFRESH) {
            self.turn();
        }
        let [rows, columns] = &self.bases;
        let mut change = rows.times(slope).times(&columns.transposed());
        for (change, square) in change.values.iter_mut().zip(&mut self.squares.values) {
            *square += of_squares * (*change * *change - *square);
            *change *= stride(*square);
        }
        if step > MEASURING {
            weights.add(-1.0, &rows.transposed_times(&change).times(columns));
        }
    }

    /// Turns the directions towards the factors' eigenvectors, and shares the mean squares out among the new ones.
    fn turn(&mut self) {
        let [rows, columns] = [0, 1].map(|side| {
            let turned = towards_eigenvectors(&self.bases[side], &self.factors[side]);
            let mut overlaps = turned.times(&self.bases[side].transposed());
            overlaps.values.iter_mut().for_each(|overlap| *overlap = (*overlap * *overlap).max(1e-20));
            self.bases[side] = turned;
            overlaps
        });
        self.squares = rows.times(&self.squares).times(&columns.transposed());
    }
}

fn towards_eigenvectors(basis: &Matrix, factor: &Matrix) -> Matrix {
    let images = basis.times(factor);
    let mut order: Vec<_> = (0..basis.rows()).map(|row| (dot(&images[row], &basis[row]), row)).collect();
    order.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (largest, mut turned) = (order[0].0, Matrix::zeros(0, basis.columns));
    for (_, row) in order {
        // A little of the old direction stands in where the factor knows of none.
        turned
            .values
            .extend(images[row].iter().zip(&basis[row]).map(|(new, old)| new / largest + 1e-6 * old));
    }
    if turned.orthonormalise() { turned } else { basis.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::tests::random;

    #[test]
    fn it_finds_the_floor_of_a_narrow_slanting_valley() {
        // The two inputs differ by a hundredth, so plain descent would take tens of thousands of steps.
        let (mut weights, target) = (Matrix::zeros(2, 1), Matrix { values: vec![3.0, -2.0], columns: 1 });
        let mixing = Matrix { values: vec![1.0, 1.0, 0.0, 0.01], columns: 2 };
        let mut descent = Descent::new(&weights);
        for step in 1..=3_000 {
            let (inputs, mut gap) = (random(8, 2, step as u32).times(&mixing), weights.clone());
            gap.add(-1.0, &target);
            let slope = inputs.transposed_times(&inputs.times(&gap));
            // At a steady rate it would go on circling the floor.
            let rate = 0.03 * (1.0 - step as f32 / 3_000.0);
            descent.descend(&mut weights, (&slope, step), |square| rate / (square.sqrt() + 1e-9));
        }
        weights.add(-1.0, &target);
        assert!(weights.values.iter().all(|gap| gap.abs() < 0.1), "{weights:?}");
    }
}
