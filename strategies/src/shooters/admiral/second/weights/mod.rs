//! The weights for each regime. `scripts/fit_admiral2.sh` writes the files.

use std::sync::OnceLock;

use gunnery_engine::{Bitboard, Rules};

use crate::shooters::admiral::model::{Regime, Survey, WideNetwork, best_scored, head::Head};

/// In the order of the regimes.
const FILES: [&str; Regime::NAMES.len()] = [
    include_str!("classic.txt"),
    include_str!("paper.txt"),
    include_str!("resized-classic.txt"),
    include_str!("classic-apart.txt"),
    include_str!("touching.txt"),
    include_str!("apart.txt"),
    include_str!("crowded.txt"),
    include_str!("singles.txt"),
    include_str!("pairs.txt"),
    include_str!("classic-salvo.txt"),
    include_str!("salvo.txt"),
    include_str!("crowded-salvo.txt"),
];

/// What chooses among the cells of a shortlist.
pub(super) enum Judge {
    Network(WideNetwork),
    Head(Box<Head>),
}

impl Judge {
    pub(super) fn of(rules: &Rules) -> &'static Self {
        static JUDGES: [OnceLock<Judge>; FILES.len()] = [const { OnceLock::new() }; _];
        let regime = Regime::of(rules);
        JUDGES[regime as usize].get_or_init(|| Self::read(regime).expect("the weights fit the regime"))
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
        survey: &Survey<W>,
        called: usize,
        size: usize,
    ) -> Bitboard<W> {
        match self {
            Self::Network(network) => {
                let scores = network.scores(&survey.wide_game_inputs(), &survey.wide_inputs());
                best_scored(survey.shortlist.cells.iter().map(|&(cell, _)| cell).zip(scores))
            }
            Self::Head(head) => {
                best_scored(survey.terms(called, size).map(|(cell, terms)| (cell, head.score(&terms))))
            }
        }
    }
}
