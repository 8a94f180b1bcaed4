//! A network of two layers that scores the cells of a shortlist.

use std::array;

use gunnery_engine::InstructionSet;

use super::{MOTIFS, WIDE_FEATURES, WIDE_GAME_FEATURES, WideInputs};
use crate::shooters::admiral::model::{
    network::{add_scaled, dot},
    weights_file::parse_weights,
};

/// The units of the first layer, and of the second.
pub const WIDE_UNITS: usize = 80;
pub const DEEP_UNITS: usize = 32;
/// The cells, and the units, whose sums stay in registers together.
const BATCH: usize = 4;
const LANES: usize = 16;

/// An *output row* has a weight to the score from each unit, and from each feature of a cell.
const OUTPUTS: usize = WIDE_UNITS + DEEP_UNITS + WIDE_FEATURES;

/// Aligned, so that no load spans two cache lines.
#[repr(align(64))]
struct Row<const N: usize>([f32; N]);

/// The output is *gated*: each feature of the game has an output row, and scales it. So the weights change as a game
/// goes on, at no cost for each cell.
pub struct WideNetwork {
    /// A row for each feature of a cell, each feature of the game, and each motif.
    first: Vec<Row<WIDE_UNITS>>,
    /// A row for each unit of the first layer, and each feature of the game.
    second: Vec<Row<DEEP_UNITS>>,
    output: Vec<Row<OUTPUTS>>,
}

impl WideNetwork {
    pub fn parse(text: &str) -> Option<Self> {
        const FIRST: usize = (WIDE_FEATURES + WIDE_GAME_FEATURES + MOTIFS) * WIDE_UNITS;
        const SECOND: usize = (WIDE_UNITS + WIDE_GAME_FEATURES) * DEEP_UNITS;
        let weights = parse_weights(text, FIRST + SECOND + WIDE_GAME_FEATURES * OUTPUTS)?;
        let (first, rest) = weights.split_at(FIRST);
        let (second, output) = rest.split_at(SECOND);
        Some(Self { first: rows(first), second: rows(second), output: rows(output) })
    }

    pub fn scores(&self, game: &[f32; WIDE_GAME_FEATURES], cells: &[WideInputs]) -> Vec<f32> {
        self.scores_with(InstructionSet::best(), game, cells)
    }

    /// Each sum adds up in the same order with any instructions.
    fn scores_with(
        &self,
        set: InstructionSet,
        game: &[f32; WIDE_GAME_FEATURES],
        cells: &[WideInputs],
    ) -> Vec<f32> {
        let (cell_rows, rest) = self.first.split_at(WIDE_FEATURES);
        let (game_rows, motif_rows) = rest.split_at(WIDE_GAME_FEATURES);
        let (unit_rows, deep_game_rows) = self.second.split_at(WIDE_UNITS);
        let (mut biases, mut deep_biases, mut output) =
            ([0.0; WIDE_UNITS], [0.0; DEEP_UNITS], [0.0; OUTPUTS]);
        set.vectorize(
            #[inline(always)]
            || {
                for (index, &gate) in game.iter().enumerate().filter(|&(_, &gate)| gate != 0.0) {
                    add_scaled(&mut biases, gate, &game_rows[index].0);
                    add_scaled(&mut deep_biases, gate, &deep_game_rows[index].0);
                    add_scaled(&mut output, gate, &self.output[index].0);
                }
            },
        );
        let (from_units, rest) = output.split_at(WIDE_UNITS);
        let (from_deep, from_cell) = rest.split_at(DEEP_UNITS);
        let mut scores = Vec::with_capacity(cells.len());
        for cells in cells.chunks(BATCH) {
            let batch: [_; BATCH] = array::from_fn(|index| &cells[index.min(cells.len() - 1)]);
            let (mut units, mut deep) = ([biases; BATCH], [deep_biases; BATCH]);
            set.vectorize(
                #[inline(always)]
                || {
                    for (units, cell) in units.iter_mut().zip(cells) {
                        for motif in cell.motifs {
                            add_scaled(units, 1.0, &motif_rows[usize::from(motif)].0);
                        }
                    }
                    activate(&mut units, batch.map(|cell| &cell.features), cell_rows);
                    activate(&mut deep, units.each_ref(), unit_rows);
                },
            );
            for ((cell, units), deep) in cells.iter().zip(&units).zip(&deep) {
                scores.push(dot(&cell.features, from_cell) + dot(units, from_units) + dot(deep, from_deep));
            }
        }
        scores
    }
}

fn rows<const N: usize>(weights: &[f32]) -> Vec<Row<N>> {
    weights.as_chunks().0.iter().copied().map(Row).collect()
}

/// Adds each cell's inputs to its units, each by a row of weights, and applies ReLU.
#[inline(always)]
fn activate<const INPUTS: usize, const UNITS: usize>(
    units: &mut [[f32; UNITS]; BATCH],
    inputs: [&[f32; INPUTS]; BATCH],
    rows: &[Row<UNITS>],
) {
    // About a third of the inputs are 0 for the whole batch, unpredictably, so they are skipped without a branch.
    let mut bits = [0; INPUTS];
    for inputs in inputs {
        bits.iter_mut().zip(inputs).for_each(|(bits, input)| *bits |= input.to_bits());
    }
    let (mut used, mut count) = ([0_u8; 256], 0_u8);
    for (index, &bits) in bits.iter().enumerate() {
        used[usize::from(count)] = index as u8;
        count += u8::from(bits != 0);
    }
    let ([a, b, c, d], rows) =
        (units.each_mut().map(|units| units.as_chunks_mut::<LANES>().0), &rows[..INPUTS]);
    for block in 0..UNITS / LANES {
        // Given a loop over the cells, the compiler would gather across them.
        let mut sums = (a[block], b[block], c[block], d[block]);
        for index in used[..usize::from(count)].iter().map(|&index| usize::from(index)) {
            let weights = &rows[index].0.as_chunks().0[block];
            sums = (
                plus(sums.0, inputs[0][index], weights),
                plus(sums.1, inputs[1][index], weights),
                plus(sums.2, inputs[2][index], weights),
                plus(sums.3, inputs[3][index], weights),
            );
        }
        (a[block], b[block], c[block], d[block]) = sums;
    }
    for unit in units.as_flattened_mut() {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
}

#[inline(always)]
fn plus(mut sums: [f32; LANES], input: f32, weights: &[f32; LANES]) -> [f32; LANES] {
    for lane in 0..LANES {
        sums[lane] += input * weights[lane];
    }
    sums
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{Key, Stream};

    use super::*;

    fn random<const N: usize>(stream: &mut Stream) -> [f32; N] {
        array::from_fn(|index| if index % 5 == 0 { 0.0 } else { stream.fraction() as f32 - 0.5 })
    }

    fn plain_score(network: &WideNetwork, game: &[f32], cell: &WideInputs) -> f32 {
        fn layer<const N: usize>(inputs: &[f32], rows: &[Row<N>]) -> [f32; N] {
            array::from_fn(|unit| inputs.iter().zip(rows).map(|(input, row)| input * row.0[unit]).sum())
        }
        let mut motifs = [0.0; MOTIFS];
        cell.motifs.iter().for_each(|&motif| motifs[usize::from(motif)] += 1.0);
        let units = layer(&[&cell.features, game, &motifs].concat(), &network.first).map(|it| it.max(0.0));
        let deep = layer(&[&units, game].concat(), &network.second).map(|it| it.max(0.0));
        dot(&[&units[..], &deep, &cell.features].concat(), &layer(game, &network.output))
    }

    #[test]
    fn any_instructions_give_the_same_scores_as_the_plain_sums() {
        let stream = &mut Stream::new(Key::new([1, 2, 3, 4]));
        let network = WideNetwork {
            first: (0..WIDE_FEATURES + WIDE_GAME_FEATURES + MOTIFS).map(|_| Row(random(stream))).collect(),
            second: (0..WIDE_UNITS + WIDE_GAME_FEATURES).map(|_| Row(random(stream))).collect(),
            output: (0..WIDE_GAME_FEATURES).map(|_| Row(random(stream))).collect(),
        };
        let game = random(stream);
        let cell = |_| WideInputs {
            features: random(stream),
            motifs: array::from_fn(|_| stream.below(MOTIFS) as u8),
        };
        let cells: Vec<_> = (0..6).map(cell).collect();
        let scores = network.scores(&game, &cells);
        for set in [InstructionSet::Portable, InstructionSet::Avx2] {
            assert_eq!(network.scores_with(set, &game, &cells), scores);
        }
        assert_eq!(scores.len(), cells.len());
        for (cell, score) in cells.iter().zip(scores) {
            assert!((score - plain_score(&network, &game, cell)).abs() < 1e-3, "{score}");
        }
    }
}
