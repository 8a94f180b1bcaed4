//! A network of two layers that scores the cells of a shortlist.

use std::array;

use gunnery_engine::InstructionSet;

use super::{MOTIFS, WIDE_FEATURES, WIDE_GAME_FEATURES, WideInputs};
use crate::shooters::admiral::model::network::{add_scaled, dot};

/// The units of the first layer, and of the second.
pub const WIDE_UNITS: usize = 80;
pub const DEEP_UNITS: usize = 32;
/// The cells, and the units, whose sums stay in registers together.
const BATCH: usize = 4;
const LANES: usize = 16;

/// An *output row* has a weight to the score from each unit, and from each feature of a cell.
pub const OUTPUTS: usize = WIDE_UNITS + DEEP_UNITS + WIDE_FEATURES;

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

/// What a network makes of a shortlist. The lists have an entry for each cell.
pub struct Pass {
    pub scores: Vec<f32>,
    pub units: Vec<[f32; WIDE_UNITS]>,
    pub deep: Vec<[f32; DEEP_UNITS]>,
    /// The output rows, summed by their gates.
    pub output: [f32; OUTPUTS],
}

impl WideNetwork {
    /// The rows and the columns of each layer, in the order of the weights.
    pub const LAYERS: [(usize, usize); 3] = [
        (WIDE_FEATURES + WIDE_GAME_FEATURES + MOTIFS, WIDE_UNITS),
        (WIDE_UNITS + WIDE_GAME_FEATURES, DEEP_UNITS),
        (WIDE_GAME_FEATURES, OUTPUTS),
    ];

    pub fn new(weights: &[f32]) -> Self {
        let [first, second, _] = Self::LAYERS.map(|(rows, columns)| rows * columns);
        let (first, rest) = weights.split_at(first);
        let (second, output) = rest.split_at(second);
        Self { first: rows(first), second: rows(second), output: rows(output) }
    }

    pub fn pass(&self, game: &[f32; WIDE_GAME_FEATURES], cells: &[WideInputs]) -> Pass {
        self.pass_with(InstructionSet::best(), game, cells)
    }

    /// Each sum adds up in the same order with any instructions.
    fn pass_with(&self, set: InstructionSet, game: &[f32; WIDE_GAME_FEATURES], cells: &[WideInputs]) -> Pass {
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
        let padded = cells.len().next_multiple_of(BATCH);
        let (mut units, mut deep) = (vec![biases; padded], vec![deep_biases; padded]);
        let batches = units.as_chunks_mut::<BATCH>().0.iter_mut().zip(deep.as_chunks_mut::<BATCH>().0);
        for (cells, (units, deep)) in cells.chunks(BATCH).zip(batches) {
            let batch: [_; BATCH] = array::from_fn(|index| &cells[index.min(cells.len() - 1)]);
            set.vectorize(
                #[inline(always)]
                || {
                    for (units, cell) in units.iter_mut().zip(cells) {
                        for motif in cell.motifs {
                            add_scaled(units, 1.0, &motif_rows[usize::from(motif)].0);
                        }
                    }
                    activate(units, batch.map(|cell| &cell.features), cell_rows);
                    activate(deep, units.each_ref(), unit_rows);
                },
            );
            for ((cell, units), deep) in cells.iter().zip(&*units).zip(&*deep) {
                scores.push(dot(&cell.features, from_cell) + dot(units, from_units) + dot(deep, from_deep));
            }
        }
        units.truncate(cells.len());
        deep.truncate(cells.len());
        Pass { scores, units, deep, output }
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
        let scores = network.pass(&game, &cells).scores;
        for set in [InstructionSet::Portable, InstructionSet::Avx2] {
            assert_eq!(network.pass_with(set, &game, &cells).scores, scores);
        }
        assert_eq!(scores.len(), cells.len());
        for (cell, score) in cells.iter().zip(scores) {
            assert!((score - plain_score(&network, &game, cell)).abs() < 1e-3, "{score}");
        }
    }
}
