//! What the crate `gunnery-train` needs of `admiral2`. It is not a supported interface.

use std::sync::Arc;

use gunnery_engine::{Bitboard, Cell, History, InstructionSet, Prior, Rules, Shooter, with_width};

use super::{
    Admiral,
    aim::{Aimer, Method},
    effort::Effort,
};
pub use super::{
    scorer::{Layout, Scorer, shipped},
    weights::Weights,
};
use crate::shooters::admiral::model::FeatureExtractor;
pub use crate::shooters::admiral::model::{
    CellFeatures, DEEP_UNITS, GameFeatures, MOTIFS_A_CELL, OUTPUTS, Pass, Regime, WIDE_FEATURES,
    WIDE_GAME_FEATURES, WIDE_UNITS, WideInputs, WideNetwork, add_scaled,
    head::{Terms, WORTH_TERM},
};

/// `admiral2` with the choice of each shot left to the caller. It neither searches nor plans.
pub trait Rehearsal: Send + Sync {
    /// A copy that is ready for a new game.
    fn begin_game(&self) -> Box<dyn Rehearsal>;

    /// The cells to choose among. Call it once a shot. The others tell of that list, if it has several cells.
    fn shortlist(&mut self, history: &History, pending: &[Cell]) -> Vec<Cell>;

    fn game_inputs(&self) -> [f32; WIDE_GAME_FEATURES];

    /// With single shots.
    fn wide_inputs(&self) -> Vec<WideInputs>;

    /// For a shot of a volley of `size`, of which `called` are pending.
    fn terms(&self, called: usize, size: usize) -> Vec<Terms>;
}

/// Against an opponent who hides by a prior.
pub fn rehearsal(prior: &Prior) -> Box<dyn Rehearsal> {
    let (rules, layout) = (prior.rules(), Layout::trained_for(prior.rules()));
    // The kind of scorer decides which cells are listed, and which features are worked out.
    let trained = Some(Arc::new(Scorer::new(layout, &vec![0.0; layout.weights()])));
    let method =
        Method { effort: Effort::LEVELS[0], trained, ..Method::usual(rules, InstructionSet::best()) };
    with_width!(rules.board(), W => Box::new(Admiral::<W>::new(rules, &method, false, Some(prior))))
}

/// Whether `admiral2` searches from its first shot against uniform fleets, and so has no use for weights.
pub fn searches_throughout(rules: &Rules) -> bool {
    let method = Method::usual(rules, InstructionSet::best());
    with_width!(rules.board(), W => Aimer::<W>::new(rules, &[], &method).searches())
}

impl<const W: usize> Admiral<W> {
    fn extractor(&self) -> &FeatureExtractor<W> {
        &self.aimer.as_ref().expect("cells have been listed").extractor
    }
}

impl<const W: usize> Rehearsal for Admiral<W> {
    fn begin_game(&self) -> Box<dyn Rehearsal> {
        let mut copy = self.clone();
        Shooter::begin_game(&mut copy);
        Box::new(copy)
    }

    fn shortlist(&mut self, history: &History, pending: &[Cell]) -> Vec<Cell> {
        let (formula, pending) = (self.method.formula, pending.iter().copied().collect::<Bitboard<W>>());
        let extractor = &mut self.aimer(history).extractor;
        extractor.list_cells(formula, pending);
        extractor.shortlist.cells.iter().map(|&(cell, _)| cell).collect()
    }

    fn game_inputs(&self) -> [f32; WIDE_GAME_FEATURES] {
        self.extractor().wide_game_inputs()
    }

    fn wide_inputs(&self) -> Vec<WideInputs> {
        self.extractor().wide_inputs()
    }

    fn terms(&self, called: usize, size: usize) -> Vec<Terms> {
        self.extractor().terms(called, size).collect()
    }
}
