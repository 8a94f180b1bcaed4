//! The networks that a fit starts from.

use std::iter;

use gunnery_engine::{Keys, Purpose, Rules, Stream};
use gunnery_strategies::admiral_model::{
    CELL_FEATURES, GameFeatures, Network, UNITS, WIDE_FEATURES, WIDE_GAME_FEATURES, WIDE_UNITS, WideNetwork,
    add_scaled, network_for,
};

use crate::FIRST_SEED;

/// A network that follows the formula, with small random weights for its units to grow from.
pub(crate) fn formula() -> Network {
    let mut weights: Vec<_> = small_weights().take(<Network>::INWARD + UNITS).collect();
    weights.push(30.0);
    weights.resize(<Network>::INWARD + <Network>::OUTPUT_ROW, 0.0);
    Network(weights)
}

/// `admiral`'s network, gated, and with its scores halved so that it explores again. The inputs that it lacks have
/// no weight. The units that it lacks have small random ones, and no part in the score.
pub(crate) fn widened(rules: &Rules) -> WideNetwork {
    let narrow = network_for(rules).or(network_for(&Rules::classic())).expect("`classic` has a network");
    let (inward, output) = narrow.0.split_at(<Network>::INWARD);
    let (cell_rows, game_rows) = inward.as_chunks::<UNITS>().0.split_at(CELL_FEATURES);
    let (mut weights, mut small) = (Vec::new(), small_weights());
    for (rows, count) in [(cell_rows, WIDE_FEATURES), (game_rows, WIDE_GAME_FEATURES)] {
        for row in rows.iter().chain(iter::repeat(&[0.0; UNITS])).take(count) {
            weights.extend(row.iter().copied().chain(&mut small).take(WIDE_UNITS));
        }
    }
    weights.resize(WideNetwork::INWARD + WIDE_GAME_FEATURES * WideNetwork::OUTPUT_ROW, 0.0);
    let row = &mut weights[WideNetwork::INWARD + GameFeatures::CONSTANT * WideNetwork::OUTPUT_ROW..];
    add_scaled(row, 0.5, &output[..UNITS]);
    add_scaled(&mut row[WIDE_UNITS..], 0.5, &output[UNITS..]);
    Network(weights)
}

fn small_weights() -> impl Iterator<Item = f32> {
    let mut stream = Stream::new(Keys::new(FIRST_SEED, Purpose::Shots(1), 0).next_key());
    iter::repeat_with(move || stream.fraction() as f32 - 0.5)
}
