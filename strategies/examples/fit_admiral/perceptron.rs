//! A plain network with two hidden layers, for the critic.

use faer::Mat;
use gunnery_engine::Stream;

use crate::matrices::{add_product, rectify, silence};

const UNITS: usize = 64;

/// It has no biases, so one of its inputs should be a constant.
pub(crate) struct Perceptron(pub(crate) [Mat<f32>; 3]);

/// For some examples: the inputs, the units of each layer, and the outputs.
pub(crate) type Activity = [Mat<f32>; 4];

impl Perceptron {
    /// Its outputs start at 0.
    pub(crate) fn new(inputs: usize, outputs: usize, stream: &mut Stream) -> Self {
        let mut layer = |inputs: usize| {
            Mat::from_fn(UNITS, inputs, |_, _| {
                (stream.fraction() as f32 - 0.5) * (12.0 / inputs as f32).sqrt()
            })
        };
        Self([layer(inputs), layer(UNITS), Mat::zeros(outputs, UNITS)])
    }

    pub(crate) fn forward(&self, inputs: Mat<f32>) -> Activity {
        let mut first = &self.0[0] * &inputs;
        rectify(first.as_mut());
        let mut second = &self.0[1] * &first;
        rectify(second.as_mut());
        let outputs = &self.0[2] * &second;
        [inputs, first, second, outputs]
    }

    /// Adds the slope of a loss, given its slope at the outputs.
    pub(crate) fn backward(&self, activity: &Activity, mut back: Mat<f32>, slopes: &mut [Mat<f32>; 3]) {
        for layer in (0..3).rev() {
            add_product(slopes[layer].as_mut(), back.as_ref(), activity[layer].transpose());
            if layer > 0 {
                back = self.0[layer].transpose() * back;
                silence(back.as_mut(), activity[layer].as_ref());
            }
        }
    }
}
