//! What a strategy asks of a position, as exactly as can be had quickly: its odds, and how a shot may turn out.

mod calculator;
mod followed;
mod outcomes;
mod rough;

use std::sync::Arc;

pub use calculator::OddsCalculator;
pub use outcomes::Outcomes;

use crate::{
    Board, Cell, ExactError, History, Limits, Posterior, Prior, Rules, Symmetry,
    exact::{Budget, Weighed, drop_bodies},
};

/// For each cell, the chance of a ship and that of a ship's head. An [`OddsCalculator`] gives them.
#[derive(Clone, Debug)]
pub struct Odds {
    board: Board,
    /// The way up in which the board was counted.
    frame: Symmetry,
    chances: Arc<Chances>,
}

#[derive(Debug)]
struct Chances {
    /// That of a ship on each cell, row by row, and then that of a head if ships have them.
    cells: Vec<f64>,
    /// How many fleets were counted, or their weight under a prior, unless this is an estimate.
    fleets: Option<f64>,
}

impl Chances {
    /// The exact ones, if they take at most so much work.
    fn within(
        work: u64,
        rules: &Rules,
        prior: Option<&Prior>,
        history: &History,
    ) -> Result<Self, ExactError> {
        let limits = &Limits::default().work(work);
        match prior {
            Some(prior) => Weighed::new(prior, history, Budget::Within(limits, None)).map(Self::from),
            None => Posterior::exact(rules, history, limits).map(|posterior| Self::from(&posterior)),
        }
    }
}

impl From<&Posterior> for Chances {
    fn from(posterior: &Posterior) -> Self {
        Self { cells: posterior.probabilities(), fleets: posterior.fleets().map(|fleets| fleets.to_f64()) }
    }
}

impl From<Weighed> for Chances {
    fn from(Weighed { mut cells, by_kind, total, is_exact, .. }: Weighed) -> Self {
        drop_bodies(&mut cells, by_kind[0].len());
        Self { cells, fleets: is_exact.then_some(total) }
    }
}

impl Odds {
    /// Whether the fleets were counted.
    pub fn is_exact(&self) -> bool {
        self.chances.fleets.is_some()
    }

    /// The chance that a ship is on a cell of the board.
    pub fn ship(&self, cell: Cell) -> f64 {
        self.chances.cells[self.board.index(self.frame.apply(cell))]
    }

    /// Writes that for each cell, row by row.
    pub fn write_ships(&self, out: &mut [f64]) {
        self.frame.read_grid(&self.chances.cells, out);
    }

    /// The same for a ship's head.
    pub fn write_heads(&self, out: &mut [f64]) {
        match &self.chances.cells[self.board.area()..] {
            [] => out.fill(0.0),
            heads => self.frame.read_grid(heads, out),
        }
    }
}
