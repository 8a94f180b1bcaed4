//! A last layer on top of `admiral`'s network. A cell's score is a weighted sum of its *terms*.

use super::{
    features::{CELL_FEATURES, CellFeatures},
    network::{UNITS, dot},
};

/// A cell's features from the odds, and how many of them, from the first, also come times each gate.
pub(super) const HEAD_ODDS_FEATURES: usize = 12;
pub(super) const GATED_FEATURES: usize = 6;
/// The features of the game that change what a gated feature counts for.
pub const GATES: usize = 8;
/// The network's units, its features, those from the odds, and each gated feature times each gate.
pub const TERMS: usize = UNITS + CELL_FEATURES + HEAD_ODDS_FEATURES + GATES * GATED_FEATURES;
/// Where the formula's worth is among them.
pub const WORTH_TERM: usize = UNITS + CellFeatures::WORTH;
/// The score is divided by this to make a term, so that it varies about as much as the others.
pub const SCORE_SCALE: f32 = 30.0;

/// The features of the game by which a head scales its gated features.
pub(super) struct Gates {
    /// Both leave out ships of one cell.
    pub(super) none_hidden: f32,
    pub(super) hidden_ships: f32,
    /// How much of the open water those ships fill.
    pub(super) crowding: f32,
    pub(super) single_is_hidden: f32,
    /// How far apart the rules keep ships.
    pub(super) spacing: f32,
    pub(super) sinkings_are_silent: f32,
    pub(super) shots_left_in_volley: f32,
    /// Only in a duel does a volley shrink.
    pub(super) volley_has_shrunk: f32,
}

impl Gates {
    /// In the order of the weights.
    pub(super) fn inputs(&self) -> [f32; GATES] {
        [
            self.none_hidden,
            self.hidden_ships,
            self.crowding,
            self.single_is_hidden,
            self.spacing,
            self.sinkings_are_silent,
            self.shots_left_in_volley,
            self.volley_has_shrunk,
        ]
    }
}

pub type Terms = [f32; TERMS];

#[derive(Clone)]
pub struct Head(pub Terms);

impl Head {
    pub fn score(&self, terms: &Terms) -> f32 {
        dot(terms, &self.0)
    }
}
