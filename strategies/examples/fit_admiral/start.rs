//! The networks that a fit starts from.

use gunnery_engine::{Keys, Purpose, Rules, Stream};
use gunnery_strategies::admiral_model::{CELL_FEATURES, Network, UNITS, WIDE_FEATURES, network_for};

use crate::FIRST_SEED;

/// A network that follows the formula, with small random weights for its units to grow from.
pub(crate) fn formula() -> Network {
    let mut stream = Stream::new(Keys::new(FIRST_SEED, Purpose::Shots(1), 0).next_key());
    let mut weights: Vec<_> =
        (CELL_FEATURES..<Network>::WEIGHTS).map(|_| stream.fraction() as f32 - 0.5).collect();
    weights.push(30.0);
    weights.resize(<Network>::WEIGHTS, 0.0);
    Network(weights)
}

/// `admiral`'s network, with no weight on the inputs that it lacks, and its scores halved so that it explores again.
pub(crate) fn widened(rules: &Rules) -> Network<WIDE_FEATURES> {
    let narrow = network_for(rules).or(network_for(&Rules::classic())).expect("`classic` has a network");
    let (cell_rows, rest) = narrow.0.split_at(CELL_FEATURES * UNITS);
    let zeros = |per_input: usize| vec![0.0; (WIDE_FEATURES - CELL_FEATURES) * per_input];
    let mut weights = [cell_rows, &zeros(UNITS), rest, &zeros(1)].concat();
    weights.iter_mut().rev().take(UNITS + WIDE_FEATURES).for_each(|weight| *weight /= 2.0);
    Network(weights)
}
