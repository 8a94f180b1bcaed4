//! A small neural network that scores the cells of a shortlist.

use gunnery_engine::{Bitboard, Cell};

use super::features::{CELL_FEATURES, GAME_FEATURES};

pub const UNITS: usize = 24;
/// A row of weights for each cell feature, a row for each game feature, the output row, and then a weight
/// from each cell feature straight to the output.
pub const WEIGHTS: usize = (CELL_FEATURES + GAME_FEATURES + 1) * UNITS + CELL_FEATURES;

/// Scores this close are a tie. Mirror images of a cell differ by rounding alone.
pub(crate) const TIE: f32 = 1e-4;

pub type Units = [f32; UNITS];

#[derive(Clone)]
pub struct Network(pub [f32; WEIGHTS]);

impl Network {
    /// Reads the weights, separated by white space.
    pub fn parse(text: &str) -> Option<Self> {
        parse_weights(text).map(Self)
    }

    fn rows(&self) -> &[Units] {
        self.0.as_chunks().0
    }

    pub fn output(&self) -> &Units {
        &self.rows()[CELL_FEATURES + GAME_FEATURES]
    }

    /// The part of each unit's input that all the cells of a shortlist share.
    pub fn context(&self, game: &[f32; GAME_FEATURES]) -> Units {
        add_rows([0.0; UNITS], game, &self.rows()[CELL_FEATURES..])
    }

    pub fn activate(&self, context: Units, cell: &[f32; CELL_FEATURES]) -> Units {
        add_rows(context, cell, self.rows()).map(|input| if input > 0.0 { input } else { 0.0 })
    }

    pub fn score(&self, units: &Units, cell: &[f32; CELL_FEATURES]) -> f32 {
        dot(units, self.output()) + dot(cell, &self.0[WEIGHTS - CELL_FEATURES..])
    }
}

pub(super) fn parse_weights<const N: usize>(text: &str) -> Option<[f32; N]> {
    let weights: Option<Vec<f32>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    weights?.try_into().ok()
}

/// The cells that tie for the highest score.
pub(crate) fn best_scored<const W: usize>(cells: impl Iterator<Item = (Cell, f32)>) -> Bitboard<W> {
    let (mut best, mut best_score) = (Bitboard::EMPTY, f32::MIN);
    for (cell, score) in cells {
        if score > best_score + TIE {
            (best, best_score) = (cell.into(), score);
        } else if score >= best_score - TIE {
            best |= cell.into();
        }
    }
    best
}

fn add_rows(mut units: Units, features: &[f32], rows: &[Units]) -> Units {
    for (feature, row) in features.iter().zip(rows) {
        for unit in 0..UNITS {
            units[unit] += feature * row[unit];
        }
    }
    units
}

/// Both lengths are multiples of four.
pub(super) fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut lanes = [0.0; 4];
    for (one, other) in one.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0) {
        for lane in 0..4 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    lanes.into_iter().sum()
}
