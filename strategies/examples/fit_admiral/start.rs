//! The networks that a fit starts from.

use faer::{Mat, Scale};
use gunnery_engine::{Rules, Stream};
use gunnery_strategies::admiral_model::{CELL_FEATURES, GAME_FEATURES, GameFeatures, UNITS, network_for};

use crate::{
    extractor::{Extractor, Narrow, Wide},
    layers::{Layers, Shape},
};

/// A network that follows the formula.
pub(crate) fn formula(stream: &mut Stream) -> Layers {
    let mut layers = Layers::zeros(Narrow::SHAPE);
    layers.weights[2][(UNITS, 0)] = 30.0;
    add_twins(&mut layers, 0, 0, stream);
    layers
}

/// `admiral`'s network, with its scores halved so that it explores again. The inputs that it lacks have no weight.
pub(crate) fn widened(rules: &Rules, stream: &mut Stream) -> Layers {
    let narrow = network_for(rules).or(network_for(&Rules::classic())).expect("`classic` has a network");
    let [inward, _, outward] = Layers::new(Narrow::SHAPE, &narrow.0).expect("it has that shape").weights;
    let (mut layers, Shape { features, units, deep, .. }) = (Layers::zeros(Wide::SHAPE), Wide::SHAPE);
    let ([first, _, output], outward) = (&mut layers.weights, Scale(0.5) * outward);
    let mut copy =
        |to, from, count| first.submatrix_mut(0, to, UNITS, count).copy_from(inward.subcols(from, count));
    copy(0, 0, CELL_FEATURES);
    copy(features, CELL_FEATURES, GAME_FEATURES);
    for (to, from, count) in [(0, 0, UNITS), (units + deep, UNITS, CELL_FEATURES)] {
        output.submatrix_mut(to, GameFeatures::CONSTANT, count, 1).copy_from(outward.subrows(from, count));
    }
    add_twins(&mut layers, UNITS, GameFeatures::CONSTANT, stream);
    layers
}

/// Gives random weights to the units from `first_unit` on, in twins whose parts in the score cancel. They then learn
/// from the first step, which a unit with no part in the score would not.
fn add_twins(layers: &mut Layers, first_unit: usize, gate: usize, stream: &mut Stream) {
    let (Shape { features, game, units, deep, .. }, [first, second, output]) =
        (layers.shape, &mut layers.weights);
    for unit in (first_unit..units + deep).step_by(2) {
        let (weights, row, inputs, spread): (&mut Mat<f32>, _, _, _) = match unit < units {
            true => (first, unit, features + game, 2.0),
            false => (second, unit - units, units + game, 0.5),
        };
        for input in 0..inputs {
            let weight = spread * (stream.fraction() as f32 - 0.5);
            (weights[(row, input)], weights[(row + 1, input)]) = (weight, weight);
        }
        (output[(unit, gate)], output[(unit + 1, gate)]) = (1.5, -1.5);
    }
}
