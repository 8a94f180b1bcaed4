//! Natural policy gradient (Kakade, 2001).

use gunnery_strategies::admiral_model::UNITS;
use nalgebra::{DMatrix, DVector};

use crate::vectors::add_scaled;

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
    matrix: DMatrix<f32>,
    updates: usize,
}

impl Fisher {
    pub(crate) fn new(weights: usize) -> Self {
        Self { matrix: DMatrix::zeros(weights, weights), updates: 0 }
    }

    /// Takes in, for each of some games in turn, the gradient of the log of the chance of all its choices.
    pub(crate) fn update(&mut self, scores: Vec<f32>) {
        let (weights, games) = (self.matrix.nrows(), scores.len() / self.matrix.nrows());
        let scores = DMatrix::from_vec(weights, games, scores);
        self.updates += 1;
        let share = (1.0 / self.updates as f32).max(0.3);
        self.matrix.gemm(share / games as f32, &scores, &scores.transpose(), 1.0 - share);
    }

    /// Moves the weights against the slope of a game's cost.
    pub(crate) fn descend(&self, weights: &mut [f32], slope: Vec<f32>, stride: Stride) {
        let slope = DVector::from_vec(slope);
        let damped = &self.matrix + DMatrix::identity(weights.len(), weights.len()) * stride.damping;
        let direction = damped.cholesky().expect("it is positive definite").solve(&slope);
        let rate = stride.rate.min((2.0 * stride.most_change / direction.dot(&slope)).sqrt());
        add_scaled(weights, -rate, direction.as_slice());
    }
}

/// The weights as their file holds them.
pub(crate) fn spell(weights: &[f32]) -> String {
    let line =
        |row: &[f32]| row.iter().map(|weight| format!("{weight:.3}")).collect::<Vec<_>>().join(" ") + "\n";
    weights.chunks(UNITS).map(line).collect()
}
