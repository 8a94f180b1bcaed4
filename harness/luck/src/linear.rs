//! Linear equations with a positive definite matrix. A linear algebra library would round differently on different
//! processors, and a result must be the same on all of them.

/// A matrix after Gaussian elimination, with each row's factors in place of its zeros.
pub struct Equations(Vec<Vec<f64>>);

impl Equations {
    /// Takes a positive definite matrix, which needs no pivoting.
    pub fn new(mut matrix: Vec<Vec<f64>>) -> Self {
        for pivot in 0..matrix.len() {
            let (done, below) = matrix.split_at_mut(pivot + 1);
            let pivot_row = &done[pivot];
            for row in below {
                let factor = row[pivot] / pivot_row[pivot];
                row[pivot] = factor;
                row.iter_mut()
                    .zip(pivot_row)
                    .skip(pivot + 1)
                    .for_each(|(value, above)| *value -= factor * above);
            }
        }
        Self(matrix)
    }

    /// The vector that the matrix turns into `right`.
    pub fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.0.iter().enumerate() {
            right[at] =
                row.iter().zip(&right[..at]).fold(right[at], |left, (factor, above)| left - factor * above);
        }
        for (at, row) in self.0.iter().enumerate().rev() {
            right[at] = (right[at] - dot(&row[at + 1..], &right[at + 1..])) / row[at];
        }
        right
    }
}

pub(crate) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_elimination_solves_for_any_right_side() {
        let equations = Equations::new(vec![vec![4.0, 2.0, 2.0], vec![2.0, 5.0, 3.0], vec![2.0, 3.0, 6.0]]);
        assert_eq!(equations.solve(vec![14.0, 21.0, 26.0]), [1.0, 2.0, 3.0]);
        assert_eq!(equations.solve(vec![2.0, -1.0, -4.0]), [1.0, 0.0, -1.0]);
    }
}
