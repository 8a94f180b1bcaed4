//! Scores a shortlist with the regime's weights. `docs/admiral.md` says where they came from.

use std::sync::{Arc, OnceLock};

use gunnery_engine::Rules;

use crate::shooters::admiral::model::{
    FeatureExtractor, Regime, WideNetwork, has_volleys,
    head::{Head, TERMS},
    parse_weights,
};

/// In the order of the regimes.
const FILES: [&str; Regime::NAMES.len()] = [
    include_str!("weights/classic.txt"),
    include_str!("weights/paper.txt"),
    include_str!("weights/resized-classic.txt"),
    include_str!("weights/classic-apart.txt"),
    include_str!("weights/touching.txt"),
    include_str!("weights/apart.txt"),
    include_str!("weights/crowded.txt"),
    include_str!("weights/singles.txt"),
    include_str!("weights/pairs.txt"),
    include_str!("weights/classic-salvo.txt"),
    include_str!("weights/salvo.txt"),
    include_str!("weights/crowded-salvo.txt"),
];

/// The two kinds of scorer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Wide,
    Head,
}

impl Layout {
    /// The one that `train` fits.
    pub fn trained_for(rules: &Rules) -> Self {
        if has_volleys(rules) { Self::Head } else { Self::Wide }
    }

    /// The rows and the columns of each layer, in the order of the weights.
    pub fn layers(self) -> &'static [(usize, usize)] {
        match self {
            Self::Wide => &WideNetwork::LAYERS,
            Self::Head => &[(TERMS, 1)],
        }
    }

    pub fn weights(self) -> usize {
        self.layers().iter().map(|(rows, columns)| rows * columns).sum()
    }
}

/// The weights that ship for a regime.
pub fn shipped(regime: Regime) -> (Layout, Vec<f32>) {
    let layout = if regime.has_network() { Layout::Wide } else { Layout::Head };
    (layout, parse_weights(FILES[regime as usize], layout.weights()).expect("the weights fit the regime"))
}

/// What chooses among the cells of a shortlist.
pub enum Scorer {
    Network(WideNetwork),
    Head(Box<Head>),
}

impl Scorer {
    pub fn new(layout: Layout, weights: &[f32]) -> Self {
        match layout {
            Layout::Wide => Self::Network(WideNetwork::new(weights)),
            Layout::Head => Self::Head(Box::new(Head(weights.try_into().expect("a weight for each term")))),
        }
    }

    /// Weights ship only for lines.
    pub(super) fn shipped(rules: &Rules) -> Option<Arc<Self>> {
        static SCORERS: [OnceLock<Arc<Scorer>>; FILES.len()] = [const { OnceLock::new() }; _];
        let regime = (!rules.has_shapes()).then(|| Regime::of(rules))?;
        let read = || {
            let (layout, weights) = shipped(regime);
            Arc::new(Self::new(layout, &weights))
        };
        Some(Arc::clone(SCORERS[regime as usize].get_or_init(read)))
    }

    /// For each cell of the shortlist, as a shot of a volley of `size`, of which `called` are pending.
    pub(super) fn scores<const W: usize>(
        &self,
        extractor: &FeatureExtractor<W>,
        called: usize,
        size: usize,
    ) -> Vec<f32> {
        match self {
            Self::Network(network) => {
                network.pass(&extractor.wide_game_inputs(), &extractor.wide_inputs()).scores
            }
            Self::Head(head) => extractor.terms(called, size).map(|terms| head.score(&terms)).collect(),
        }
    }
}
