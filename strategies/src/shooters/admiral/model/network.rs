//! A small neural network that scores the cells of a shortlist.

use gunnery_engine::{Bitboard, Cell, InstructionSet};

use super::features::{CELL_FEATURES, GAME_FEATURES};

/// The units of `admiral`'s networks.
pub const UNITS: usize = 24;

/// Scores this close are a tie. Mirror images of a cell differ by rounding alone.
pub(crate) const TIE: f32 = 1e-4;

/// It reads `CELL` features of a cell and `GAME` features of the game, and has one layer of `WIDTH` units.
///
/// The weights are a row into the units for each cell feature, one for each game feature, and then the *output row*:
/// a weight from each unit to the score, and one from each cell feature. A *gated* network has an output row for each
/// game feature, and adds them up in proportion. What a thing counts for then changes as a game goes on, at no cost
/// for each cell.
#[derive(Clone)]
pub struct Network<
    const CELL: usize = CELL_FEATURES,
    const GAME: usize = GAME_FEATURES,
    const WIDTH: usize = UNITS,
>(pub Vec<f32>);

/// A network with the game's features taken in, which all the cells of a shortlist share.
pub struct Scorer<'a, const CELL: usize, const WIDTH: usize> {
    rows: &'a [[f32; WIDTH]],
    biases: [f32; WIDTH],
    pub from_units: [f32; WIDTH],
    from_cell: [f32; CELL],
}

impl<const CELL: usize, const GAME: usize, const WIDTH: usize> Network<CELL, GAME, WIDTH> {
    /// The weights into the units, and those of an output row.
    pub const INWARD: usize = (CELL + GAME) * WIDTH;
    pub const OUTPUT_ROW: usize = WIDTH + CELL;

    /// Reads the weights, separated by white space.
    pub fn parse(text: &str) -> Option<Self> {
        let sizes = [1, GAME].map(|rows| Self::INWARD + rows * Self::OUTPUT_ROW);
        parse_weights(text).filter(|weights| sizes.contains(&weights.len())).map(Self)
    }

    /// What each output row counts for.
    pub fn gates<'a>(&self, game: &'a [f32; GAME]) -> &'a [f32] {
        if self.0.len() > Self::INWARD + Self::OUTPUT_ROW { game } else { &[1.0] }
    }

    pub fn scorer(&self, game: &[f32; GAME]) -> Scorer<'_, CELL, WIDTH> {
        let (inward, outward) = self.0.split_at(Self::INWARD);
        let (rows, game_rows) = inward.as_chunks().0.split_at(CELL);
        let (mut from_units, mut from_cell) = ([0.0; WIDTH], [0.0; CELL]);
        for (&gate, row) in self.gates(game).iter().zip(outward.chunks_exact(Self::OUTPUT_ROW)) {
            add_scaled(&mut from_units, gate, &row[..WIDTH]);
            add_scaled(&mut from_cell, gate, &row[WIDTH..]);
        }
        Scorer { rows, biases: add_rows([0.0; WIDTH], game, game_rows), from_units, from_cell }
    }
}

impl<const CELL: usize, const WIDTH: usize> Scorer<'_, CELL, WIDTH> {
    // Inlined, its sums would not stay in registers.
    #[inline(never)]
    pub fn activate(&self, cell: &[f32; CELL]) -> [f32; WIDTH] {
        // Each unit adds up its inputs in the same order with any instructions.
        InstructionSet::best().up_to_avx2(
            #[inline(always)]
            || add_rows(self.biases, cell, self.rows).map(|input| if input > 0.0 { input } else { 0.0 }),
        )
    }

    #[inline(always)]
    pub fn score(&self, units: &[f32; WIDTH], cell: &[f32; CELL]) -> f32 {
        dot(units, &self.from_units) + dot(cell, &self.from_cell)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn score(weights: &str, game: [f32; 2]) -> f32 {
        let network = Network::<1, 2, 2>::parse(weights).unwrap();
        let scorer = network.scorer(&game);
        scorer.score(&scorer.activate(&[3.0]), &[3.0])
    }

    #[test]
    fn a_gated_network_adds_up_its_output_rows_by_the_features_of_the_game() {
        // The units are 3 + 2 and nothing, so the first output row gives 10 * 5 + 3, and the second 5 + 2 * 3.
        let inward = "1 -1  1 0  0 0";
        assert_eq!(score(&format!("{inward}  10 7 1"), [2.0, 0.5]), 53.0);
        assert_eq!(score(&format!("{inward}  10 7 1  1 7 2"), [2.0, 0.5]), 2.0 * 53.0 + 0.5 * 11.0);
        assert!(Network::<1, 2, 2>::parse(&format!("{inward}  10 7 1  1")).is_none());
    }
}
