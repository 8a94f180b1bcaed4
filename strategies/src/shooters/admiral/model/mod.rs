//! From answers to the worth of each shot. It is public for the program that fits the network, and is not part of
//! the supported interface.
//!
//! ```text
//! answers -> Knowledge -> Belief -> Evaluator -> Shortlist -> features -> Network
//!            what is      chances   the formula  the best                 the choice
//!            certain                             few cells
//! ```

mod belief;
mod evaluator;
mod features;
mod knowledge;
mod lattice;
mod network;
mod pattern;
mod plane;
mod shortlist;
mod vertex_cover;
mod wounded;

pub(super) use belief::Prior;
pub use evaluator::{Evaluator, Formula};
pub use features::{CELL_FEATURES, CellFeatures, GAME_FEATURES, GameFeatures};
pub use network::{Network, UNITS, Units, WEIGHTS};
pub(super) use plane::Plane;
pub use shortlist::{SHORTEST, Shortlist};
