use std::array;

use serde::{Deserialize, Serialize};

use crate::moments::{FOLDS, Moments};
use crate::regression::Products;
use crate::terms::{TERMS, Terms};

/// The columns are 1, the games, and then for each strategy its shots followed by its terms.
const FIRST: usize = 2;
const SECOND: usize = FIRST + 1 + TERMS;
const PAIR_COLUMNS: usize = SECOND + 1 + TERMS;

/// A luck-adjusted figure, in shots a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The mean, or the difference of two.
    pub mean: f64,
    /// Its standard error, for use with Student's t on `units - 1` degrees of freedom.
    pub std_err: f64,
    /// The part of that error which comes from rounding the terms, and which more games do not shrink.
    pub rounding_err: f64,
    /// The independent units, games or matches, that it rests on.
    pub units: u64,
}

impl Estimate {
    /// With fewer units than this there is no estimate.
    pub const MIN_UNITS: u64 = 20;
}

/// One strategy's shots and terms. Tallies of disjoint units add up, in any order.
///
/// Reading a tally fails if its sums are damaged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LuckTally(Moments<SECOND>);

impl LuckTally {
    /// Counts a unit, which is a game or a match, by its sums over its games. Number the units consecutively.
    pub fn add(&mut self, unit_number: u64, total_shots: i64, games: u64, terms: &Terms) {
        self.0.add(unit_number, &columns(games, &[(total_shots, terms)]));
    }

    /// Adds the units of another tally.
    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.0.games()
    }

    /// The adjusted mean, from [`Estimate::MIN_UNITS`] units up.
    pub fn estimate(&self) -> Option<Estimate> {
        cross_fit(&self.0, &[(FIRST, 1.0)])
    }
}

/// Two strategies' shots and terms on the same fleets. It adds up and is read like a [`LuckTally`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairTally(Moments<PAIR_COLUMNS>);

impl PairTally {
    /// Counts a unit, by each strategy's total shots and terms over its games.
    pub fn add(&mut self, unit_number: u64, games: u64, first: (i64, &Terms), second: (i64, &Terms)) {
        self.0.add(unit_number, &columns(games, &[first, second]));
    }

    /// Adds the units of another tally.
    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    /// The games counted for each strategy.
    pub fn games(&self) -> u64 {
        self.0.games()
    }

    /// The first strategy's adjusted mean less the second's, from [`Estimate::MIN_UNITS`] units up.
    ///
    /// It is the difference of their [`LuckTally`] means, unless a figure falls back on the plain one because
    /// adjusting does not help it. Equal games give exactly 0, with no error.
    pub fn estimate(&self) -> Option<Estimate> {
        cross_fit(&self.0, &[(FIRST, 1.0), (SECOND, -1.0)])
    }
}

fn columns<const N: usize>(games: u64, strategies: &[(i64, &Terms)]) -> [i64; N] {
    let mut columns = [1; N];
    columns[1] = games as i64;
    for (own, (shots, terms)) in columns[FIRST..].chunks_mut(1 + TERMS).zip(strategies) {
        own[0] = *shots;
        own[1..].copy_from_slice(&terms.0);
    }
    columns
}

/// Estimates a signed sum of strategies' means, each given by the column of its shots. Every fold is adjusted
/// by weights chosen on the other folds alone, which keeps the mean unbiased and the residuals honest.
fn cross_fit<const N: usize>(moments: &Moments<N>, strategies: &[(usize, f64)]) -> Option<Estimate> {
    let units = moments.units();
    if units < Estimate::MIN_UNITS {
        return None;
    }
    let folds: [_; FOLDS] = array::from_fn(|fold| {
        let weights = choose_weights(&Products(moments.matrix(|other| other != fold)), strategies);
        (Products(moments.matrix(|other| other == fold)), weights)
    });
    let games = moments.games() as f64;
    let mean = folds.iter().map(|(products, weights)| products.total(weights)).sum::<f64>() / games;
    let rounding: f64 =
        folds.iter().map(|(products, weights)| products.0[0][1] * rounding_error(weights, strategies)).sum();
    let squares = folds.map(|(products, mut weights)| {
        weights[1] = -mean;
        products.squares(&weights).max(0.0)
    });
    let (left, count) = (squares.iter().sum::<f64>(), units as f64);
    let plain = Products(moments.matrix(|_| true)).centred().squares(&plain_weights(strategies));
    let widening = (left * WIDENING_UNITS).max(plain * LEAST_WIDENING) / count;
    let variance = (left + widening) * count / (count - 1.0) + rounding * rounding;
    Some(Estimate { mean, std_err: variance.sqrt() / games, rounding_err: rounding / games, units })
}

/// The standard deviation that rounding the terms gives one game's adjusted figure (Sheppard's twelfth of a step
/// squared, for each). More games need not shrink it: on a small board the same few roundings come again and again.
fn rounding_error(weights: &[f64], strategies: &[(usize, f64)]) -> f64 {
    let of_terms = strategies.iter().flat_map(|&(shots, _)| &weights[shots + 1..][..TERMS]);
    (of_terms.map(|weight| weight * weight).sum::<f64>() / 12.0).sqrt()
}

/// The folds are slightly correlated, since each helps to fit the others, and the residuals have heavy tails.
/// Both matter in short runs only, and are allowed for by raising the variance by this over the units.
const WIDENING_UNITS: f64 = 20.0;
/// The least that this adds, as a share of one unit's plain variance. On a small board a fit can be exact for every
/// fleet that a short run has met, and miss the next.
const LEAST_WIDENING: f64 = 0.125;

fn plain_weights<const N: usize>(strategies: &[(usize, f64)]) -> [f64; N] {
    let mut weights = [0.0; N];
    strategies.iter().for_each(|&(shots, sign)| weights[shots] = sign);
    weights
}

/// The weights of the adjusted figure if it clearly beats the plain one on these units, or else the plain's.
fn choose_weights<const N: usize>(training: &Products<N>, strategies: &[(usize, f64)]) -> [f64; N] {
    let (plain, mut adjusted) = (plain_weights(strategies), [0.0; N]);
    // A fit flatters itself by about one unit for each coefficient, and loses as much again on new units.
    let units = training.0[0][0];
    let believed = 1.0 - 3.0 * TERMS as f64 / (units + 2.0 * TERMS as f64);
    if believed <= 0.0 {
        return plain;
    }
    let centred = training.centred();
    for &(shots, sign) in strategies {
        adjusted.iter_mut().zip(centred.fit(shots, units)).for_each(|(sum, weight)| *sum += sign * weight);
    }
    let plain_squares = centred.squares(&plain);
    if plain_squares > 0.0 && centred.squares(&adjusted) < plain_squares * believed {
        adjusted
    } else {
        plain
    }
}
