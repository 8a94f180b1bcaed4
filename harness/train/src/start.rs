//! The weights that a training starts from.

use std::{fmt, str::FromStr};

use gunnery_engine::{Rules, Stream, suggest};
use gunnery_strategies::training::{
    CellFeatures, DEEP_UNITS, GameFeatures, Layout, Regime, WIDE_FEATURES, WIDE_GAME_FEATURES, WIDE_UNITS,
    WORTH_TERM, shipped,
};

use crate::{matrix::Matrix, policy::Policy};

/// What the formula's worth counts for in a scorer that only follows it. A cell that is a tenth short of the best is
/// then tried a twentieth as often.
const FORMULA_WEIGHT: f32 = 30.0;

/// Where a training starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// From the shipped weights that suit the rules best.
    #[default]
    Shipped,
    /// From `admiral`'s formula, with no shipped network or head.
    Scratch,
}

/// The first weights, and a head to copy before the fit begins.
pub(crate) struct Beginning {
    pub(crate) layers: Vec<Matrix>,
    pub(crate) teacher: Option<Policy>,
    /// Whether the weights have been fitted to such a fleet before, and so need a gentler fit.
    pub(crate) is_fitted: bool,
}

impl Start {
    const ALL: [Self; 2] = [Self::Shipped, Self::Scratch];

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shipped => "shipped",
            Self::Scratch => "scratch",
        }
    }

    pub(crate) fn beginning(self, rules: &Rules, stream: &mut Stream) -> Beginning {
        let layout = Layout::trained_for(rules);
        let regime = match Regime::of(rules) {
            _ if self == Self::Scratch || rules.has_shapes() => {
                return Beginning { layers: formula(layout, stream), teacher: None, is_fitted: false };
            }
            Regime::ResizedClassic | Regime::Touching if is_at_least_classic(rules) => Regime::Classic,
            own => own,
        };
        let (shipped_layout, weights) = shipped(regime);
        let layers = split(shipped_layout, &weights);
        if shipped_layout == layout {
            return Beginning { layers, teacher: None, is_fitted: Regime::of(rules) != Regime::Touching };
        }
        let teacher = Some(Policy::new(shipped_layout, &layers));
        Beginning { layers: formula(layout, stream), teacher, is_fitted: true }
    }
}

/// In such games the network for `classic` plays better than the head does. In smaller ones it is 0.1 to 0.3 shots worse.
fn is_at_least_classic(rules: &Rules) -> bool {
    let board = rules.board();
    board.area() >= 100 && board.rows().min(board.columns()) >= 8 && rules.ships().len() >= 4
}

fn split(layout: Layout, mut weights: &[f32]) -> Vec<Matrix> {
    let layer = |&(rows, columns): &(usize, usize)| {
        let values = weights.split_off(..rows * columns).expect("the weights fit the layout");
        Matrix { values: values.to_vec(), columns }
    };
    layout.layers().iter().map(layer).collect()
}

/// A scorer that follows the formula.
fn formula(layout: Layout, stream: &mut Stream) -> Vec<Matrix> {
    let mut layers = split(layout, &vec![0.0; layout.weights()]);
    let [first, second, output] = &mut layers[..] else {
        layers[0].values[WORTH_TERM] = FORMULA_WEIGHT;
        return layers;
    };
    let output = &mut output[GameFeatures::CONSTANT];
    output[WIDE_UNITS + DEEP_UNITS + CellFeatures::WORTH] = FORMULA_WEIGHT;
    // The units come in twins whose parts in the score cancel. They then learn from the first step, which a unit with
    // no part in the score would not.
    for (unit, weight) in output[..WIDE_UNITS + DEEP_UNITS].iter_mut().enumerate() {
        *weight = if unit % 2 == 0 { 1.5 } else { -1.5 };
    }
    for (layer, inputs, spread) in [(first, WIDE_FEATURES, 2.0), (second, WIDE_UNITS, 0.5)] {
        let weights = &mut layer.values[..(inputs + WIDE_GAME_FEATURES) * layer.columns];
        weights.chunks_mut(2).for_each(|twins| twins.fill(spread * (stream.fraction() as f32 - 0.5)));
    }
    layers
}

impl FromStr for Start {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|start| start.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| format!("start cannot be {text:?}: {}", suggest(text, Self::ALL.map(Self::name))))
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
