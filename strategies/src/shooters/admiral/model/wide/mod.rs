//! `admiral2`'s wide networks, and what they read besides `admiral`'s features.

mod forecast;
mod network;
mod overlaps;
mod stencils;
mod surroundings;

pub use forecast::HuntForecast;
use gunnery_engine::{Cell, Rules};
pub use network::{DEEP_UNITS, WIDE_UNITS, WideNetwork};
use overlaps::{OVERLAP_FEATURES, Overlaps};
use stencils::Stencils;
pub use stencils::{MOTIFS, MOTIFS_A_CELL};
pub(super) use surroundings::LONGEST_SIDE;
use surroundings::{SURROUNDING_FEATURES, Surroundings};

use super::{
    belief::Belief,
    chances::ODDS_FEATURES,
    evaluator::Evaluator,
    features::{CELL_FEATURES, GAME_FEATURES, concatenate},
    odds::Candidates,
    shortlist::{SHORTEST, Shortlist},
};

pub const WIDE_FEATURES: usize = CELL_FEATURES + SURROUNDING_FEATURES + ODDS_FEATURES + OVERLAP_FEATURES;
pub const WIDE_GAME_FEATURES: usize = GAME_FEATURES + 14;

/// What a wide network reads of one cell.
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
            stencils: Stencils::default(),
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
        let overlaps = self.overlaps.features(evaluator, shortlist, cell, lines);
        WideInputs {
            features: concatenate([narrow, &self.surroundings.features(cell), odds, &overlaps]),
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

/// What a wide network reads of the game, given `admiral`'s features of it.
pub(super) fn game_inputs<const W: usize>(
    (evaluator, shortlist): (&Evaluator<W>, &Shortlist<W>),
    narrow: &[f32; GAME_FEATURES],
    shots: usize,
) -> [f32; WIDE_GAME_FEATURES] {
    let (belief, lengths) = (&evaluator.belief, shortlist.by_length);
    let forecast =
        HuntForecast::new(lengths.map(|hidden| hidden.ships), lengths.map(|hidden| hidden.best_chance));
    let [two, three, ..] = lengths.map(|hidden| hidden.presence());
    let (time, wounded) = (shots as f32 / 20.0 - 0.7, belief.wounded.sum());
    // While a ship of one cell is hidden, a miss may have been needed anyway, and only a long hunt costs much.
    let singles = belief.hidden.iter().find(|hidden| hidden.length == 1);
    let singles = singles.map_or([0.0; 2], |it| [1.0 - it.ships, it.ships - 1.0].map(|it| it.max(0.0)));
    concatenate([
        narrow,
        &[time],
        &forecast.savings.map(|saving| saving / forecast.shots.max(1.0)),
        &[forecast.shots / 15.0],
        &singles,
        &[three * shortlist.lattices[1].fewest() as f32 / 20.0, wounded / 3.0, two * time, two * three],
        &[(1.0 - shots as f32 / 10.0).max(0.0), two * f32::from(wounded > 0.0)],
    ])
}
