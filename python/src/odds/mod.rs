//! The odds of a position, as exactly as they can be had quickly.

mod rough;

use gunnery::{ExactError, History, Posterior, Rules};

/// For each cell, row by row, the chance of a ship and that of a ship's head.
pub(crate) struct Odds {
    pub(crate) ships: Vec<f64>,
    pub(crate) heads: Vec<f64>,
}

impl Odds {
    pub(crate) fn after(rules: &Rules, history: &History) -> Result<Self, ExactError> {
        let cells = || rules.board().cells();
        match Posterior::in_play(rules, history, |history| Posterior::new(rules, history)) {
            Ok(posterior) => Ok(Self {
                ships: cells().map(|cell| posterior.probability(cell)).collect(),
                heads: cells().map(|cell| posterior.head_probability(cell)).collect(),
            }),
            Err(ExactError::Work | ExactError::Memory) => Ok(rough::odds(rules, history)),
            Err(error) => Err(error),
        }
    }
}
