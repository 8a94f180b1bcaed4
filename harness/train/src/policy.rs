//! The scorer that is being fitted: its choices, and the slopes of their chances.

use gunnery_engine::Stream;
use gunnery_strategies::training::{
    DEEP_UNITS, Layout, OUTPUTS, Pass, Rehearsal, Scorer, Terms, WIDE_FEATURES, WIDE_GAME_FEATURES,
    WIDE_UNITS, WideInputs, add_scaled,
};

use crate::{matrix::Matrix, perceptron::silence};

/// A cell whose chance is closer than this to what it should be has no part in a slope.
const LEAST_PULL: f32 = 0.02;

pub(crate) struct Policy {
    scorer: Scorer,
    /// A wide network's weights from its first layer to its second, the other way round.
    backward: Matrix,
}

/// What a policy made of a shortlist.
pub(crate) struct Scored {
    pub(crate) scores: Vec<f32>,
    trace: Trace,
}

enum Trace {
    Wide { game: [f32; WIDE_GAME_FEATURES], cells: Vec<WideInputs>, pass: Box<Pass> },
    Head(Vec<Terms>),
}

/// Some cells of a shortlist, each with the slope of a loss by its score.
pub(crate) type Pulls = Vec<(usize, f32)>;

impl Policy {
    pub(crate) fn new(layout: Layout, layers: &[Matrix]) -> Self {
        let second = layers.get(1).map_or(&[][..], |second| &second.values[..WIDE_UNITS * DEEP_UNITS]);
        let backward = Matrix { values: second.to_vec(), columns: DEEP_UNITS }.transposed();
        Self { scorer: Scorer::new(layout, &flattened(layers)), backward }
    }

    /// For a shot of a volley of `size`, of which `called` are pending.
    pub(crate) fn score(
        &self,
        rehearsal: &dyn Rehearsal,
        game: [f32; WIDE_GAME_FEATURES],
        (called, size): (usize, usize),
    ) -> Scored {
        match &self.scorer {
            Scorer::Network(network) => {
                let cells = rehearsal.wide_inputs();
                let pass = Box::new(network.pass(&game, &cells));
                Scored { scores: pass.scores.clone(), trace: Trace::Wide { game, cells, pass } }
            }
            Scorer::Head(head) => {
                let terms = rehearsal.terms(called, size);
                Scored {
                    scores: terms.iter().map(|terms| head.score(terms)).collect(),
                    trace: Trace::Head(terms),
                }
            }
        }
    }

    /// Adds the slopes of some losses to a matrix for each layer.
    pub(crate) fn add_slopes<'a>(
        &self,
        losses: impl Iterator<Item = (&'a Scored, Pulls)>,
        slopes: &mut [Matrix],
    ) {
        let mut rows = PulledRows::new();
        for (scored, pulls) in losses {
            match &scored.trace {
                Trace::Wide { game, cells, pass } => rows.add(game, (cells, pass), &pulls),
                Trace::Head(terms) => {
                    pulls
                        .iter()
                        .for_each(|&(cell, pull)| add_scaled(&mut slopes[0].values, pull, &terms[cell]));
                }
            }
        }
        if let [first, second, output] = slopes {
            rows.back_propagate(&self.backward, [first, second, output]);
        }
    }
}

pub(crate) fn flattened(layers: &[Matrix]) -> Vec<f32> {
    layers.iter().flat_map(|layer| &layer.values).copied().collect()
}

/// The softmax of some scores.
pub(crate) fn chances(scores: &[f32]) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<_> = scores.iter().map(|score| libm::expf((score - best).max(-30.0))).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

pub(crate) fn draw(chances: &[f32], stream: &mut Stream) -> usize {
    let mut lot = stream.fraction() as f32;
    let drawn = chances.iter().position(|chance| {
        lot -= chance;
        lot < 0.0
    });
    drawn.unwrap_or(0)
}

/// The slope, by each score, of the cross-entropy from the chances that are wanted.
pub(crate) fn pulls_towards(chances: &[f32], wanted: impl Fn(usize) -> f32) -> Pulls {
    let cells = (0..chances.len()).filter(|&cell| chances[cell].max(wanted(cell)) > LEAST_PULL);
    // Among the cells that are kept, the pulls must still add up to 0.
    let (own, other) =
        cells.clone().fold((0.0, 0.0), |sums, cell| (sums.0 + chances[cell], sums.1 + wanted(cell)));
    cells.map(|cell| (cell, chances[cell] / own - wanted(cell) / other)).collect()
}

/// A wide network's pulled cells from one game, a row each, so that a few products give all their slopes.
struct PulledRows<'a> {
    cells: Vec<&'a WideInputs>,
    /// For each layer: its inputs, and the slopes at its outputs. The output layer has a row for each shot.
    inputs: [Matrix; 3],
    slopes: [Matrix; 3],
}

impl<'a> PulledRows<'a> {
    fn new() -> Self {
        let empty = |columns| Matrix::zeros(0, columns);
        Self {
            cells: Vec::new(),
            inputs: [WIDE_FEATURES, WIDE_UNITS, 0].map(|own| empty(own + WIDE_GAME_FEATURES)),
            slopes: [WIDE_UNITS, DEEP_UNITS, OUTPUTS].map(empty),
        }
    }

    fn add(&mut self, game: &[f32], (cells, pass): (&'a [WideInputs], &Pass), pulls: &Pulls) {
        let mut activity = [0.0; OUTPUTS];
        for &(cell, pull) in pulls {
            let (features, units, deep) = (&cells[cell].features, &pass.units[cell], &pass.deep[cell]);
            add_scaled(&mut activity, pull, units);
            add_scaled(&mut activity[WIDE_UNITS..], pull, deep);
            add_scaled(&mut activity[WIDE_UNITS + DEEP_UNITS..], pull, features);
            let mut back: [f32; WIDE_UNITS + DEEP_UNITS] =
                std::array::from_fn(|unit| pull * pass.output[unit]);
            silence(&mut back[WIDE_UNITS..], deep);
            self.cells.push(&cells[cell]);
            self.inputs[0].push([features, game]);
            self.inputs[1].push([units, game]);
            self.slopes[0].push([&back[..WIDE_UNITS]]);
            self.slopes[1].push([&back[WIDE_UNITS..]]);
        }
        self.inputs[2].push([game]);
        self.slopes[2].push([&activity]);
    }

    fn back_propagate(mut self, backward: &Matrix, mut layers: [&mut Matrix; 3]) {
        let through_second = self.slopes[1].times(backward);
        self.slopes[0].add(1.0, &through_second);
        for (row, cell) in self.cells.iter().enumerate() {
            silence(&mut self.slopes[0][row], &self.inputs[1][row]);
            for motif in cell.motifs {
                let motif_row = WIDE_FEATURES + WIDE_GAME_FEATURES + usize::from(motif);
                add_scaled(&mut layers[0][motif_row], 1.0, &self.slopes[0][row]);
            }
        }
        for ((layer, inputs), slopes) in layers.iter_mut().zip(&self.inputs).zip(&self.slopes) {
            layer.add_outer_products(inputs, slopes);
        }
    }
}

#[cfg(test)]
mod tests {
    use gunnery_engine::{History, Prior, Rules};
    use gunnery_strategies::training::rehearsal;

    use super::*;
    use crate::matrix::{dot, tests::random};

    #[test]
    fn a_slope_foretells_the_effect_of_a_small_change() {
        for preset in ["classic", "salvo"] {
            let rules = Rules::preset(preset).unwrap();
            let (layout, mut game) = (Layout::trained_for(&rules), rehearsal(&Prior::uniform(&rules)));
            game.shortlist(&History::default(), &[]);
            let score =
                |layers: &[Matrix]| Policy::new(layout, layers).score(&*game, game.game_inputs(), (0, 5));
            let layers: Vec<_> =
                layout.layers().iter().map(|&(rows, columns)| random(rows, columns, 1)).collect();
            let mut slopes: Vec<_> = layers.iter().map(Matrix::zeros_like).collect();
            let pulls = vec![(0, 1.0), (12, -0.5)];
            Policy::new(layout, &layers).add_slopes([(&score(&layers), pulls)].into_iter(), &mut slopes);

            for (index, slope) in slopes.iter().enumerate() {
                let step = 0.01 / dot(&slope.values, &slope.values);
                let loss_after = |step| {
                    let mut moved = layers.clone();
                    moved[index].add(step, slope);
                    let scores = score(&moved).scores;
                    scores[0] - 0.5 * scores[12]
                };
                let change = loss_after(step) - loss_after(-step);
                assert!((change - 0.02).abs() < 4e-4, "{preset}, layer {index}: {change}");
            }
        }
    }
}
