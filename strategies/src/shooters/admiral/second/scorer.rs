//! Scores a shortlist with the regime's weights. `docs/admiral.md` says where they came from.

use std::sync::OnceLock;

use gunnery_engine::{Bitboard, Rules};

use crate::shooters::admiral::model::{FeatureExtractor, Regime, WideNetwork, best_scored, head::Head};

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

/// What chooses among the cells of a shortlist.
pub(super) enum Scorer {
    Network(WideNetwork),
    Head(Box<Head>),
}

impl Scorer {
    pub(super) fn of(rules: &Rules) -> &'static Self {
        static SCORERS: [OnceLock<Scorer>; FILES.len()] = [const { OnceLock::new() }; _];
        let regime = Regime::of(rules);
        SCORERS[regime as usize].get_or_init(|| Self::read(regime).expect("the weights fit the regime"))
    }

    fn read(regime: Regime) -> Option<Self> {
        let text = FILES[regime as usize];
        Some(match regime.has_network() {
            true => Self::Network(WideNetwork::parse(text)?),
            false => Self::Head(Box::new(Head::parse(text)?)),
        })
    }

    /// For a shot of a volley of `size`, of which `called` are pending.
    pub(super) fn best_cells<const W: usize>(
        &self,
        extractor: &FeatureExtractor<W>,
        called: usize,
        size: usize,
    ) -> Bitboard<W> {
        match self {
            Self::Network(network) => {
                let scores = network.scores(&extractor.wide_game_inputs(), &extractor.wide_inputs());
                best_scored(extractor.shortlist.cells.iter().map(|&(cell, _)| cell).zip(scores))
            }
            Self::Head(head) => {
                best_scored(extractor.terms(called, size).map(|(cell, terms)| (cell, head.score(&terms))))
            }
        }
    }
}
