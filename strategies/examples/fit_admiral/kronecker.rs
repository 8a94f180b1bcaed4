//! Scales the slope of a matrix of weights by how much each direction matters.
//!
//! The directions are the eigenvectors of the slope's two Kronecker factors, and each has a mean square of its own
//! (George, Laurent, Bouthillier, Ballas and Vincent, 2018). A slope is nearly all noise, so that square is the Fisher
//! information times the variance of a regret.

use faer::{Mat, Scale, Side, unzip, zip};

/// The steps for which the factors are remembered, and the mean squares.
const MEMORY: [usize; 2] = [400, 100];
/// The steps between new eigenvectors, once the first few have passed.
const REFRESH: usize = 150;
/// The steps that only measure.
const WARM_UP: usize = 20;

pub(crate) struct Kronecker {
    /// By rows and by columns.
    factors: [Mat<f32>; 2],
    bases: [Mat<f32>; 2],
    squares: Mat<f32>,
    steps: usize,
}

impl Kronecker {
    pub(crate) fn new(weights: &Mat<f32>) -> Self {
        let sides = [weights.nrows(), weights.ncols()];
        Self {
            factors: sides.map(|side| Mat::zeros(side, side)),
            bases: sides.map(|side| Mat::identity(side, side)),
            squares: Mat::zeros(sides[0], sides[1]),
            steps: 0,
        }
    }

    /// Moves the weights against the slope. In each direction it goes `stride(mean square)` times as far.
    pub(crate) fn descend(&mut self, weights: &mut Mat<f32>, slope: &Mat<f32>, stride: impl Fn(f32) -> f32) {
        self.steps += 1;
        let [of_factors, of_squares] = MEMORY.map(|memory| 1.0 / memory.min(self.steps) as f32);
        for (factor, new) in
            self.factors.iter_mut().zip([slope * slope.transpose(), slope.transpose() * slope])
        {
            *factor += Scale(of_factors) * (new - &*factor);
        }
        if slope.nrows() > 0
            && (self.steps.is_power_of_two() && self.steps < REFRESH || self.steps.is_multiple_of(REFRESH))
        {
            self.turn();
        }
        let [rows, columns] = &self.bases;
        let mut step = rows.transpose() * slope * columns;
        zip!(&mut step, &mut self.squares).for_each(|unzip!(step, square)| {
            *square += of_squares * (*step * *step - *square);
            *step *= stride(*square);
        });
        if self.steps > WARM_UP {
            *weights -= rows * step * columns.transpose();
        }
    }

    /// Takes the factors' eigenvectors as the directions, and shares the mean squares out among them.
    fn turn(&mut self) {
        let [rows, columns] = [0, 1].map(|side| {
            let eigen = self.factors[side].self_adjoint_eigen(Side::Lower).expect("the slopes are finite");
            let mut overlaps = eigen.U().transpose() * &self.bases[side];
            zip!(&mut overlaps).for_each(|unzip!(overlap)| *overlap *= *overlap);
            self.bases[side] = eigen.U().to_owned();
            overlaps
        });
        self.squares = rows * &self.squares * columns.transpose();
    }
}
