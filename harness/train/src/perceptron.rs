//! A plain network with two hidden layers, for the critic. An example is a row.

use gunnery_engine::Stream;

use crate::matrix::Matrix;

const UNITS: [usize; 2] = [48, 32];

/// It has no biases, so one of its inputs should be a constant.
#[derive(Clone)]
pub(crate) struct Perceptron {
    pub(crate) layers: [Matrix; 3],
}

/// For some examples: the inputs, the units of each layer, and the outputs.
pub(crate) type Activity = [Matrix; 4];

impl Perceptron {
    /// Its outputs start at 0.
    pub(crate) fn new(inputs: usize, outputs: usize, stream: &mut Stream) -> Self {
        let mut layer = |inputs: usize, columns: usize| {
            let weight = |_| (stream.fraction() as f32 - 0.5) * (12.0 / inputs as f32).sqrt();
            Matrix { values: (0..inputs * columns).map(weight).collect(), columns }
        };
        Self {
            layers: [layer(inputs, UNITS[0]), layer(UNITS[0], UNITS[1]), Matrix::zeros(UNITS[1], outputs)],
        }
    }

    pub(crate) fn forward(&self, inputs: Matrix) -> Activity {
        let first = rectified(inputs.times(&self.layers[0]));
        let second = rectified(first.times(&self.layers[1]));
        let outputs = second.times(&self.layers[2]);
        [inputs, first, second, outputs]
    }

    /// Adds the slope of a loss, given its slope at the outputs.
    pub(crate) fn backward(&self, activity: &Activity, mut back: Matrix, slopes: &mut [Matrix]) {
        for layer in (0..3).rev() {
            slopes[layer].add_outer_products(&activity[layer], &back);
            if layer > 0 {
                back = back.times(&self.layers[layer].transposed());
                silence(&mut back.values, &activity[layer].values);
            }
        }
    }
}

fn rectified(mut units: Matrix) -> Matrix {
    units.values.iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
    units
}

/// Takes slopes back through units that pass only what is above 0.
pub(crate) fn silence(slopes: &mut [f32], units: &[f32]) {
    slopes.iter_mut().zip(units).for_each(|(slope, &unit)| *slope = if unit > 0.0 { *slope } else { 0.0 });
}
