//! A small neural network that scores the cells of a shortlist.

use gunnery_engine::{Bitboard, Cell};

use super::{
    features::{CELL_FEATURES, GAME_FEATURES},
    plane::with_avx2,
    weights_file::parse_weights,
};

pub const UNITS: usize = 24;
/// The weights into the units.
const INWARD: usize = (CELL_FEATURES + GAME_FEATURES) * UNITS;

/// Scores this close are a tie. Mirror images of a cell differ by rounding alone.
pub(crate) const TIE: f32 = 1e-4;

/// The weights are a row into the units for each cell feature, one for each game feature, and then a weight to the
/// score from each unit, and one from each cell feature.
#[derive(Clone)]
pub struct Network(pub Vec<f32>);

/// A network with the game's features folded into its biases, since all the cells of a shortlist share them.
pub struct PreparedNetwork<'a> {
    rows: &'a [[f32; UNITS]],
    biases: [f32; UNITS],
    from_units: &'a [f32],
    from_cell: &'a [f32],
}

impl Network {
    pub fn parse(text: &str) -> Option<Self> {
        parse_weights(text, INWARD + UNITS + CELL_FEATURES).map(Self)
    }

    pub fn prepare(&self, game: &[f32; GAME_FEATURES]) -> PreparedNetwork<'_> {
        let (inward, outward) = self.0.split_at(INWARD);
        let (rows, game_rows) = inward.as_chunks().0.split_at(CELL_FEATURES);
        let (from_units, from_cell) = outward.split_at(UNITS);
        PreparedNetwork { rows, biases: add_rows([0.0; UNITS], game, game_rows), from_units, from_cell }
    }
}

impl PreparedNetwork<'_> {
    // Inlined, its sums would not stay in registers.
    #[inline(never)]
    pub fn activate(&self, cell: &[f32; CELL_FEATURES]) -> [f32; UNITS] {
        with_avx2(
            #[inline(always)]
            || add_rows(self.biases, cell, self.rows).map(|input| if input > 0.0 { input } else { 0.0 }),
        )
    }

    #[inline(always)]
    pub fn score(&self, units: &[f32; UNITS], cell: &[f32; CELL_FEATURES]) -> f32 {
        dot(units, &self.from_units[..UNITS]) + dot(cell, &self.from_cell[..CELL_FEATURES])
    }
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

#[inline(always)]
fn add_rows<const WIDTH: usize>(
    mut units: [f32; WIDTH],
    features: &[f32],
    rows: &[[f32; WIDTH]],
) -> [f32; WIDTH] {
    for (feature, row) in features.iter().zip(rows) {
        for unit in 0..WIDTH {
            units[unit] += feature * row[unit];
        }
    }
    units
}

/// Adds a multiple of some values to the sums, as far as both go.
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], scale: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// Both have one length.
#[inline(always)]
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
