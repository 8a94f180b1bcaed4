//! A last layer on top of `admiral`'s network. A cell's score is a weighted sum of its *terms*.

use super::{
    features::CELL_FEATURES,
    network::{UNITS, dot},
};

/// A cell's features besides `admiral`'s, and those that also come times each gate.
pub(super) const HEAD_ODDS_FEATURES: usize = 12;
pub(super) const GATED_FEATURES: usize = 6;
/// The features of the game that change what a key feature counts for.
pub const GATES: usize = 8;
/// The network's units, its features, the further features, and each key feature times each gate.
pub const TERMS: usize = UNITS + CELL_FEATURES + HEAD_ODDS_FEATURES + GATES * GATED_FEATURES;
/// Where some terms are: the formula's worth, and a wounded ship's part in it.
pub const WORTH_TERM: usize = UNITS;
pub const WOUNDED_WORTH_TERM: usize = UNITS + 21;
/// The open water beside the cell, which in Salvo leaves out the pending shots.
pub const OPEN_BESIDE_TERM: usize = UNITS + 22;
/// The network's own score, the chance of a ship as a share of the best, and the chance of a wounded one.
pub const SCORE_TERM: usize = UNITS + CELL_FEATURES;
pub const CHANCE_TERM: usize = SCORE_TERM + 1;
pub const WOUNDED_TERM: usize = SCORE_TERM + 2;
/// That last chance, once a volley has shrunk.
pub const DUEL_WOUNDED_TERM: usize = TERMS - GATED_FEATURES + 2;
/// The score is divided by this to make a term, so that it varies about as much as the others.
pub const SCORE_SCALE: f32 = 30.0;

pub type Terms = [f32; TERMS];

#[derive(Clone)]
pub struct Head(pub Terms);

impl Head {
    /// Reads the weights, separated by white space.
    pub fn parse(text: &str) -> Option<Self> {
        super::network::parse_weights(text)?.try_into().ok().map(Self)
    }

    pub fn score(&self, terms: &Terms) -> f32 {
        dot(terms, &self.0)
    }
}
