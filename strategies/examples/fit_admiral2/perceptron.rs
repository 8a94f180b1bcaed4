//! A network with one hidden layer that learns as the games come, by Adam (Kingma and Ba, 2015).

use gunnery_engine::Stream;

use gunnery_strategies::admiral_model::add_scaled;

const UNITS: usize = 64;
/// The examples behind each change of the weights.
const BATCH: usize = 128;

type Units = [f32; UNITS];

/// Its output is a sum of given terms, each times a weight that it works out from the inputs.
pub(crate) struct Perceptron<const INPUTS: usize, const TERMS: usize> {
    /// A row for each input, and then one for each term.
    rows: Vec<Units>,
    slope: Vec<Units>,
    /// The fading means of the slope and of its square.
    moments: Vec<[Units; 2]>,
    examples: usize,
}

impl<const INPUTS: usize, const TERMS: usize> Perceptron<INPUTS, TERMS> {
    pub(crate) fn new(stream: &mut Stream) -> Self {
        let mut row = |row| {
            [(); UNITS].map(|()| if row < INPUTS { 0.6 } else { 0.1 } * (stream.fraction() as f32 - 0.5))
        };
        let rows = INPUTS + TERMS;
        Self {
            rows: (0..rows).map(&mut row).collect(),
            slope: vec![[0.0; UNITS]; rows],
            moments: vec![[[0.0; UNITS], [1.0; UNITS]]; rows],
            examples: 0,
        }
    }

    /// The output, with the units and the weights that join them to it.
    pub(crate) fn predict(&self, inputs: &[f32; INPUTS], terms: &[f32; TERMS]) -> (f32, [Units; 2]) {
        let mix = |factors: &[f32], rows: &[Units]| {
            let mut sums = [0.0; UNITS];
            factors.iter().zip(rows).for_each(|(&factor, row)| add_scaled(&mut sums, factor, row));
            sums
        };
        let (units, output) =
            (mix(inputs, &self.rows).map(|unit| unit.max(0.0)), mix(terms, &self.rows[INPUTS..]));
        (units.iter().zip(output).map(|(unit, weight)| unit * weight).sum(), [units, output])
    }

    /// Learns that the prediction for these was too high by `error`.
    pub(crate) fn learn(
        &mut self,
        (inputs, terms): (&[f32; INPUTS], &[f32; TERMS]),
        layers: &[Units; 2],
        error: f32,
        rate: f32,
    ) {
        let [units, output] = layers;
        let back: Units =
            std::array::from_fn(|unit| if units[unit] > 0.0 { error * output[unit] } else { 0.0 });
        self.slope.iter_mut().zip(inputs).for_each(|(row, &input)| add_scaled(row, input, &back));
        self.slope[INPUTS..]
            .iter_mut()
            .zip(terms)
            .for_each(|(row, term)| add_scaled(row, error * term, units));
        self.examples += 1;
        if self.examples.is_multiple_of(BATCH) {
            for ((row, slope), [mean, square]) in
                self.rows.iter_mut().zip(&mut self.slope).zip(&mut self.moments)
            {
                for unit in 0..UNITS {
                    // The constants keep the moments of an unused weight from fading into slow subnormal numbers.
                    mean[unit] += 0.1 * (slope[unit] - mean[unit]) + 1e-20;
                    square[unit] += 0.005 * (slope[unit] * slope[unit] - square[unit]) + 1e-8;
                    row[unit] -= rate * mean[unit] / square[unit].sqrt();
                }
                *slope = [0.0; UNITS];
            }
        }
    }
}
