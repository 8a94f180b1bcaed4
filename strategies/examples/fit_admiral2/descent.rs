//! Natural policy gradient (Kakade, 2001).

use faer::{
    Accum, ColRef, Mat, MatRef, Par, Scale, Side,
    linalg::{
        matmul::triangular::{
            BlockStructure::{Rectangular, TriangularLower},
            matmul,
        },
        solvers::Solve,
    },
};
use gunnery_strategies::admiral_model::add_scaled;

/// How far a step goes.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub(crate) rate: f32,
    /// The most that it may change the play of a game, as a Kullback-Leibler divergence.
    pub(crate) most_change: f32,
    /// It holds back the weights that seem not to matter.
    pub(crate) damping: f32,
}

/// How much the play of a game changes with the weights.
pub(crate) struct Fisher {
    /// It is symmetric, and only its lower half is kept.
    matrix: Mat<f32>,
    updates: usize,
}

impl Fisher {
    pub(crate) fn new(weights: usize) -> Self {
        Self { matrix: Mat::zeros(weights, weights), updates: 0 }
    }

    /// Takes in, for each of some games in turn, the gradient of the log of the chance of all its choices.
    pub(crate) fn update(&mut self, scores: &[f32]) {
        let (weights, games) = (self.matrix.nrows(), scores.len() / self.matrix.nrows());
        let scores = MatRef::from_column_major_slice(scores, weights, games);
        self.updates += 1;
        let share = (1.0 / self.updates as f32).max(0.3);
        self.matrix *= Scale(1.0 - share);
        let (sum, scale) = (self.matrix.as_mut(), share / games as f32);
        matmul(
            sum,
            TriangularLower,
            Accum::Add,
            scores,
            Rectangular,
            scores.transpose(),
            Rectangular,
            scale,
            Par::Seq,
        );
    }

    /// Moves the weights against the slope of a game's cost.
    pub(crate) fn descend(&self, weights: &mut [f32], slope: &[f32], stride: Stride) {
        let (slope, mut damped) = (ColRef::from_slice(slope), self.matrix.clone());
        (0..weights.len()).for_each(|index| damped[(index, index)] += stride.damping);
        let direction = damped.llt(Side::Lower).expect("it is positive definite").solve(slope);
        let rate = stride.rate.min((2.0 * stride.most_change / (direction.transpose() * slope)).sqrt());
        add_scaled(weights, -rate, &direction.iter().copied().collect::<Vec<_>>());
    }
}
