//! From answers to the worth of each shot.
//!
//! ```text
//! answers -> Knowledge -> Belief -> Evaluator -> Shortlist -> features -> Network
//!            what is      chances   the formula  the best                 the choice
//!            certain                             few cells
//! ```
//!
//! `admiral2` goes the same way in a [`FeatureExtractor`], with `odds` in place of the belief's own, and ends in a
//! [`head`] or a [`WideNetwork`].

mod belief;
mod chances;
mod evaluator;
mod extractor;
mod features;
mod finishing;
pub mod head;
mod knowledge;
mod lattice;
mod network;
mod odds;
mod pattern;
mod plane;
mod promise;
mod regime;
mod shortlist;
mod vertex_cover;
mod weights;
mod weights_file;
mod wide;
mod wounded;

pub(crate) use belief::PlaceOdds;
pub(super) use evaluator::{Evaluator, Formula};
pub(super) use extractor::FeatureExtractor;
pub use features::{CellFeatures, GameFeatures};
pub(super) use finishing::finishing_misses;
pub use network::add_scaled;
pub(super) use network::{Network, TIE, best_scored};
pub(super) use odds::Candidates;
pub(crate) use plane::Plane;
pub(super) use promise::vital_bits;
pub use regime::Regime;
pub(crate) use regime::{fullness, has_volleys};
pub(super) use shortlist::Shortlist;
pub(super) use weights::network_for;
pub(super) use weights_file::{format_weights, parse_weights};
pub use wide::{
    DEEP_UNITS, MOTIFS_A_CELL, OUTPUTS, Pass, WIDE_FEATURES, WIDE_GAME_FEATURES, WIDE_UNITS, WideInputs,
    WideNetwork,
};
