//! A small neural network that scores the cells of a shortlist.

use gunnery_engine::{Bitboard, Cell};

use super::features::{CELL_FEATURES, GAME_FEATURES};

pub const UNITS: usize = 24;

/// Scores this close are a tie. Mirror images of a cell differ by rounding alone.
pub(crate) const TIE: f32 = 1e-4;

pub type Units = [f32; UNITS];

/// It reads `INPUTS` features of a cell.
#[derive(Clone)]
pub struct Network<const INPUTS: usize = CELL_FEATURES>(pub Vec<f32>);

impl<const INPUTS: usize> Network<INPUTS> {
    /// A row of weights for each cell feature, a row for each game feature, the output row, and then a weight
    /// from each cell feature straight to the output.
    pub const WEIGHTS: usize = Self::ROWS * UNITS + INPUTS;
    const ROWS: usize = INPUTS + GAME_FEATURES + 1;

    /// Reads the weights, separated by white space.
    pub fn parse(text: &str) -> Option<Self> {
        parse_weights(text).filter(|weights| weights.len() == Self::WEIGHTS).map(Self)
    }

    fn rows(&self) -> &[Units] {
        self.0[..Self::WEIGHTS].as_chunks().0
    }

    pub fn output(&self) -> &Units {
        &self.rows()[Self::ROWS - 1]
    }

    /// The part of each unit's input that all the cells of a shortlist share.
    pub fn context(&self, game: &[f32; GAME_FEATURES]) -> Units {
        add_rows([0.0; UNITS], game, &self.rows()[INPUTS..])
    }

    pub fn activate(&self, context: Units, cell: &[f32; INPUTS]) -> Units {
        add_rows(context, cell, self.rows()).map(|input| if input > 0.0 { input } else { 0.0 })
    }

    pub fn score(&self, units: &Units, cell: &[f32; INPUTS]) -> f32 {
        dot(units, self.output()) + dot(cell, &self.0[Self::ROWS * UNITS..Self::WEIGHTS])
    }
}

pub(super) fn parse_weights(text: &str) -> Option<Vec<f32>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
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

/// Both have one length.
pub(super) fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<4>(), other.as_chunks::<4>());
    let mut lanes = [0.0; 4];
    for (one, other) in one.iter().zip(other) {
        for lane in 0..4 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    lanes.into_iter().chain(one_rest.iter().zip(other_rest).map(|(one, other)| one * other)).sum()
}
