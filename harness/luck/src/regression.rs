//! Ridge regression of a strategy's shots on its terms, from sums of products.

use std::array;

use crate::{
    linear::{Equations, dot},
    terms::{ONE_SHOT, PRIOR, TERMS},
};

/// How far a coefficient is expected to be from [`PRIOR`], as a variance.
const PRIOR_VARIANCE: f64 = 0.1;

/// Sums of the products of `N` columns over some units. Column 0 is 1, and column 1 the unit's games.
pub(crate) struct Products<const N: usize>(pub(crate) [[f64; N]; N]);

impl<const N: usize> Products<N> {
    /// The sum over the units of a weighted sum of columns.
    pub(crate) fn total(&self, weights: &[f64; N]) -> f64 {
        dot(&self.0[0], weights)
    }

    /// The sum of its squares.
    pub(crate) fn squares(&self, weights: &[f64; N]) -> f64 {
        dot(&self.0.map(|row| dot(&row, weights)), weights)
    }

    /// The sums of products that are left when each column's mean per game is taken out.
    pub(crate) fn centred(&self) -> Self {
        let games = self.0[1];
        Self(array::from_fn(|row| array::from_fn(|at| self.0[row][at] - games[row] * games[at] / games[1])))
    }

    /// From centred sums, the weights of the terms that best cancel the shots, which are in the column
    /// before them.
    ///
    /// This is the posterior mean under a normal prior, so the less noise is left, the less the prior counts.
    /// The noise is itself estimated, starting from all of the shots' variance.
    pub(crate) fn fit(&self, shots: usize, units: f64) -> [f64; N] {
        let terms = shots + 1;
        let mut weights = [0.0; N];
        weights[shots] = 1.0;
        for _ in 0..3 {
            let noise = self.squares(&weights).max(0.0) / (units - 1.0);
            // The terms are nearly collinear. The floor keeps the matrix positive definite despite rounding.
            let ridge = (noise / PRIOR_VARIANCE).max(1e-6 * units) * ONE_SHOT * ONE_SHOT;
            let span = terms..terms + TERMS;
            let mut matrix: Vec<_> =
                self.0[span.clone()].iter().map(|row| row[span.clone()].to_vec()).collect();
            (0..TERMS).for_each(|row| matrix[row][row] += ridge);
            let right = (0..TERMS).map(|row| -self.0[terms + row][shots] - ridge * PRIOR[row] / ONE_SHOT);
            weights[span].copy_from_slice(&Equations::new(matrix).solve(right.collect()));
        }
        weights
    }
}
