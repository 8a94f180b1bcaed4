use std::fmt;

use gunnery_engine::Rules;

use crate::features::FEATURES;
use crate::replay::Surprise;

/// The strategies for which a model guesses what a hit saves. Any other is treated as a blend of them.
pub const SHOOTERS: [&str; 4] = ["density", "admiral:effort=0", "parity:smart=true", "hunt-target"];

/// A ship afloat is hidden or wounded, and each phase has its own network. A ship with a head has one for hits
/// on its body, and one for hits on its head.
pub const PHASES: usize = 2;

/// The width of a network's hidden layer.
pub const NEURONS: usize = 16;

/// A number for each neuron.
pub type Neurons = [f32; NEURONS];

const PRESET_MODELS: [(&str, &str); 8] = [
    ("classic", include_str!("models/classic.txt")),
    ("paper", include_str!("models/paper.txt")),
    ("hasbro", include_str!("models/hasbro.txt")),
    ("salvo", include_str!("models/salvo.txt")),
    ("salvo-hidden", include_str!("models/salvo-hidden.txt")),
    ("russian", include_str!("models/russian.txt")),
    ("german", include_str!("models/german.txt")),
    ("planes", include_str!("models/planes.txt")),
];
const GENERAL_MODEL: &str = include_str!("models/general.txt");
const SHAPES_MODEL: &str = include_str!("models/shapes.txt");
const HEADS_MODEL: &str = include_str!("models/heads.txt");

/// Networks with one ReLU layer, which weigh each surprise by the shots that hung on it.
///
/// The output layer is linear, so it is applied once a game, to the sum of size × activation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// The weights from each feature, by phase.
    pub inputs: [[Neurons; FEATURES]; PHASES],
    /// The weights to each of [`SHOOTERS`], by phase.
    pub outputs: [[Neurons; SHOOTERS.len()]; PHASES],
}

impl Model {
    /// The models for ships with no head, and for ships with one. Each is that of the preset that plays like
    /// these rules, whatever their names, or else a general one.
    pub fn shipped(rules: &Rules) -> [Self; 2] {
        let essentials = |rules: &Rules| {
            let mut shapes: Vec<_> = rules.ships().iter().map(|&kind| rules.forms(kind).to_vec()).collect();
            shapes.sort();
            (rules.board(), shapes, rules.touching(), rules.answers(), rules.turns())
        };
        let is_alike =
            |name| Rules::preset(name).is_some_and(|preset| essentials(&preset) == essentials(rules));
        let mut texts = [if rules.has_shapes() { SHAPES_MODEL } else { GENERAL_MODEL }, HEADS_MODEL];
        if let Some((_, text)) = PRESET_MODELS.iter().find(|(name, _)| is_alike(name)) {
            texts[usize::from(rules.has_heads())] = text;
        }
        texts.map(|text| Self::parse(text).expect("the shipped models are whole"))
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let mut model = Self::default();
        let mut words = text.split_whitespace();
        for weight in model.weights_mut() {
            *weight = words.next()?.parse().ok()?;
        }
        words.next().is_none().then_some(model)
    }

    /// Every weight, in the order of the text.
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let inputs = self.inputs.as_flattened_mut().as_flattened_mut();
        inputs.iter_mut().chain(self.outputs.as_flattened_mut().as_flattened_mut())
    }

    /// The hidden layer's values.
    #[inline(always)]
    pub fn activations(&self, surprise: &Surprise) -> Neurons {
        let mut sums = [0.0; NEURONS];
        for (weights, feature) in self.inputs[surprise.phase].iter().zip(&surprise.features) {
            for neuron in 0..NEURONS {
                sums[neuron] += weights[neuron] * feature;
            }
        }
        for sum in &mut sums {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        sums
    }

    /// The shots that luck cost one of [`SHOOTERS`] in a phase, from the sum of size × activation.
    pub fn output(&self, phase: usize, shooter: usize, sums: &Neurons) -> f32 {
        self.outputs[phase][shooter].iter().zip(sums).map(|(weight, sum)| weight * sum).sum()
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.inputs.as_flattened().iter().chain(self.outputs.as_flattened());
        rows.try_for_each(|row| writeln!(f, "{}", row.map(|weight| format!("{weight:.4}")).join(" ")))
    }
}
