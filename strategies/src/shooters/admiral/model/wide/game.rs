//! What a wide network reads of the game, besides `admiral`'s features of it.

use super::forecast::HuntForecast;
use crate::shooters::admiral::model::{
    evaluator::Evaluator,
    features::{GAME_FEATURES, concatenate},
    shortlist::{LENGTH_THREE, Shortlist},
};

pub const WIDE_GAME_FEATURES: usize = GAME_FEATURES + 14;

/// The divisors only bring each feature near the range from 0 to 1.
pub(crate) struct WideGameFeatures {
    /// The shots so far, centred.
    time: f32,
    /// Fades from 1 to 0 over the first ten shots.
    is_opening: f32,
    /// The shots that finding every hidden ship should take, and the share that one ship of each length adds.
    hunt_shots: f32,
    hunt_shares: [f32; 4],
    /// While a ship of one cell is hidden, a miss may have been needed anyway, and only a long hunt costs much.
    singles_are_found: f32,
    extra_singles: f32,
    /// The shots that the sparsest lattice for a ship of three takes.
    lattice_of_three: f32,
    /// The mean number of cells that wounded ships have left.
    wounded_cells: f32,
    /// 0 once the ships of two are found.
    time_with_two: f32,
    three_with_two: f32,
    wounded_with_two: f32,
}

impl WideGameFeatures {
    pub(crate) fn new<const W: usize>(
        evaluator: &Evaluator<W>,
        shortlist: &Shortlist<W>,
        shots: usize,
    ) -> Self {
        let (belief, lengths) = (&evaluator.belief, shortlist.by_length);
        let hunt =
            HuntForecast::new(lengths.map(|hidden| hidden.ships), lengths.map(|hidden| hidden.best_chance));
        let [two, three, ..] = lengths.map(|hidden| hidden.presence());
        let (time, wounded) = (shots as f32 / 20.0 - 0.7, belief.wounded.sum());
        let singles = belief.hidden.iter().find(|hidden| hidden.length == 1);
        Self {
            time,
            is_opening: (1.0 - shots as f32 / 10.0).max(0.0),
            hunt_shots: hunt.shots / 15.0,
            hunt_shares: hunt.savings.map(|saving| saving / hunt.shots.max(1.0)),
            singles_are_found: singles.map_or(0.0, |singles| (1.0 - singles.ships).max(0.0)),
            extra_singles: singles.map_or(0.0, |singles| (singles.ships - 1.0).max(0.0)),
            lattice_of_three: three * shortlist.lattices[LENGTH_THREE].fewest() as f32 / 20.0,
            wounded_cells: wounded / 3.0,
            time_with_two: two * time,
            three_with_two: two * three,
            wounded_with_two: two * f32::from(wounded > 0.0),
        }
    }

    /// In the order of the weights' rows, after `admiral`'s.
    pub(crate) fn inputs(&self, narrow: &[f32; GAME_FEATURES]) -> [f32; WIDE_GAME_FEATURES] {
        concatenate([
            narrow,
            &[self.time],
            &self.hunt_shares,
            &[self.hunt_shots, self.singles_are_found, self.extra_singles],
            &[self.lattice_of_three, self.wounded_cells, self.time_with_two, self.three_with_two],
            &[self.is_opening, self.wounded_with_two],
        ])
    }
}
