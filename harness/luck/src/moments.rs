use std::array;
use std::num::ParseIntError;

use serde::{Deserialize, Serialize};

/// Units are dealt into this many folds by their number.
pub(crate) const FOLDS: usize = 4;

/// No game's shots or terms come near this, so larger sums were not made by playing.
const MOST_PER_GAME: f64 = (1u64 << 28) as f64;

/// For each fold, the sums over its units of the products of each two of `N` columns.
///
/// Column 0 is 1 and column 1 is the unit's games, so the sums include the counts and the plain totals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Moments<const N: usize> {
    /// A lower triangle for each fold, row by row; or nothing before the first unit.
    sums: Vec<i128>,
}

impl<const N: usize> Moments<N> {
    const TRIANGLE: usize = N * (N + 1) / 2;

    pub(crate) fn add(&mut self, unit_number: u64, columns: &[i64; N]) {
        self.sums.resize(FOLDS * Self::TRIANGLE, 0);
        let mut sums = self.sums[(unit_number % FOLDS as u64) as usize * Self::TRIANGLE..].iter_mut();
        for (row, &one) in columns.iter().enumerate() {
            for (&other, sum) in columns[..=row].iter().zip(&mut sums) {
                *sum += i128::from(one) * i128::from(other);
            }
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.sums.resize(self.sums.len().max(other.sums.len()), 0);
        self.sums.iter_mut().zip(&other.sums).for_each(|(sum, other)| *sum += other);
    }

    pub(crate) fn units(&self) -> u64 {
        self.sum(|_| true, 0, 0) as u64
    }

    pub(crate) fn games(&self) -> u64 {
        self.sum(|_| true, 1, 0) as u64
    }

    /// The sum of the products of two columns, over the chosen folds.
    pub(crate) fn sum(&self, is_chosen: impl Fn(usize) -> bool, one: usize, other: usize) -> i128 {
        let folds = self.sums.chunks(Self::TRIANGLE).enumerate().filter(|&(fold, _)| is_chosen(fold));
        let (row, column) = (one.max(other), one.min(other));
        folds.map(|(_, sums)| sums[row * (row + 1) / 2 + column]).sum()
    }

    /// Every [`Self::sum`] over the chosen folds.
    pub(crate) fn matrix(&self, is_chosen: impl Fn(usize) -> bool + Copy) -> [[f64; N]; N] {
        array::from_fn(|row| array::from_fn(|column| self.sum(is_chosen, row, column) as f64))
    }

    /// Whether playing could have given these sums, as far as simple bounds tell.
    fn are_plausible(&self) -> bool {
        let is_shaped = self.sums.is_empty() || self.sums.len() == FOLDS * Self::TRIANGLE;
        let is_bounded = self.sums.iter().all(|sum| sum.unsigned_abs() < 1 << 112);
        is_shaped && is_bounded && (0..FOLDS).all(|fold| is_plausible(&self.matrix(|other| other == fold)))
    }
}

fn is_plausible<const N: usize>(sums: &[[f64; N]; N]) -> bool {
    let (units, games, squared_games) = (sums[0][0], sums[1][0], sums[1][1]);
    let obeys_cauchy_schwarz = |row: usize, column: usize| {
        sums[row][column] * sums[row][column] <= sums[row][row] * sums[column][column] * (1.0 + 1e-9)
    };
    units <= games
        && games < (1u64 << 60) as f64
        && (0..N).all(|row| {
            (0.0..=squared_games * MOST_PER_GAME * MOST_PER_GAME).contains(&sums[row][row])
                && (0..row).all(|column| obeys_cauchy_schwarz(row, column))
        })
}

/// The sums are stored as one string, since many readers of JSON lose the digits of a number past 64 bits.
impl<const N: usize> From<Moments<N>> for String {
    fn from(moments: Moments<N>) -> Self {
        moments.sums.iter().map(i128::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl<const N: usize> TryFrom<String> for Moments<N> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let sums: Result<_, ParseIntError> = text.split_whitespace().map(str::parse).collect();
        let moments = sums.ok().map(|sums| Self { sums }).filter(Self::are_plausible);
        moments.ok_or_else(|| "the sums for the luck adjustment are damaged".to_owned())
    }
}
