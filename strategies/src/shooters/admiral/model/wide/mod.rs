//! `admiral2`'s wide networks, and what they read besides `admiral`'s features.

mod cuts;
mod forecast;
mod game;
mod network;
mod overlaps;
mod stencils;
mod surroundings;
mod waves;

pub use game::WIDE_GAME_FEATURES;
pub(super) use game::WideGameFeatures;
use gunnery_engine::{Cell, Rules};
pub use network::{DEEP_UNITS, OUTPUTS, Pass, WIDE_UNITS, WideNetwork};
use overlaps::{OVERLAP_FEATURES, Overlaps};
use stencils::Stencils;
pub use stencils::{MOTIFS, MOTIFS_A_CELL};
use surroundings::{SURROUNDING_FEATURES, Surroundings};

use super::{
    belief::Belief,
    chances::ODDS_FEATURES,
    evaluator::Evaluator,
    features::{CELL_FEATURES, concatenate},
    odds::Candidates,
    shortlist::{SHORTEST, Shortlist},
};

pub const WIDE_FEATURES: usize = CELL_FEATURES + SURROUNDING_FEATURES + ODDS_FEATURES + OVERLAP_FEATURES;

/// What a wide network reads of one cell.
#[derive(Clone)]
pub struct WideInputs {
    pub features: [f32; WIDE_FEATURES],
    /// The numbers of the motifs that it is part of.
    pub motifs: [u8; MOTIFS_A_CELL],
}

/// Works out the features that only a wide network reads.
#[derive(Clone)]
pub(super) struct WideExtractor<const W: usize> {
    surroundings: Surroundings<W>,
    overlaps: Overlaps,
    stencils: Stencils,
}

impl<const W: usize> WideExtractor<W> {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            surroundings: Surroundings::new(rules.board()),
            overlaps: Overlaps::new(rules),
            stencils: Stencils::UNMARKED,
        }
    }

    /// Call it once the shortlist is described.
    pub(super) fn update(&mut self, evaluator: &Evaluator<W>, shortlist: &Shortlist<W>, places: &Candidates) {
        self.surroundings.update(evaluator, shortlist);
        self.overlaps.update(evaluator, shortlist, &places.struck);
        self.stencils.update(self.surroundings.open_rows(), &evaluator.worth, shortlist.best_worth);
    }

    /// With `admiral`'s features of the cell, and those from the odds.
    #[inline(always)]
    pub(super) fn inputs(
        &self,
        (evaluator, shortlist): (&Evaluator<W>, &Shortlist<W>),
        cell: Cell,
        (narrow, odds): (&[f32; CELL_FEATURES], &[f32; ODDS_FEATURES]),
    ) -> WideInputs {
        let lines = self.surroundings.lines(cell);
        let overlaps = self.overlaps.features(evaluator, shortlist, cell, lines).inputs();
        WideInputs {
            features: concatenate([narrow, &self.surroundings.features(cell).inputs(), odds, &overlaps]),
            motifs: self.stencils.motifs(cell, lines),
        }
    }
}

/// The most cells on a wide network's shortlist, and the least share of the best worth that they have. The formula is
/// seldom far wrong about a wounded ship or the last one, but in open water it leaves many near ties.
pub(super) fn list_limits<const W: usize>(belief: &Belief<W>) -> (usize, f32) {
    let hidden: f32 = belief.hidden.iter().filter(|it| it.length >= SHORTEST).map(|it| it.ships).sum();
    match belief.wounded.max() > 0.0 {
        true => (10, 0.35),
        false if hidden < 1.5 => (10, 0.8),
        false => (40, 0.5),
    }
}
