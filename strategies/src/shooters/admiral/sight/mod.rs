//! From answers to the worth of each shot. The program that fits the network compiles this folder too.

pub(crate) mod belief;
mod chart;
mod cover;
mod lattice;
pub(crate) mod network;
mod pattern;
pub(crate) mod plane;
pub(crate) mod slate;
mod wounded;

use belief::{Belief, Prior};
use chart::Chart;
use cover::Cover;
use gunnery_engine::{Bitboard, Rules};
use lattice::Lattices;
use plane::Plane;

/// How a hidden ship's chance is turned into worth.
#[derive(Clone, Copy)]
pub(crate) struct Formula {
    /// Whether a ship counts for (shortest length / its length)^1.5: large ships get found along the way.
    pub(crate) favours_small: bool,
    /// What a wounded ship counts for. It will be sunk anyway, so its cells can wait for a better price.
    pub(crate) urgency: f32,
    /// The bonus for a cell of a least cover of the places for a ship of two.
    pub(crate) cover: f32,
    /// The bonus for a cell of the sparsest lattice, when the shortest ship is longer.
    pub(crate) lattice: f32,
}

impl Formula {
    pub(crate) const FULL: Self = Self { favours_small: true, urgency: 0.35, cover: 0.35, lattice: 0.12 };
}

/// One game, as `admiral` sees it.
#[derive(Clone)]
pub(crate) struct Sight<const W: usize> {
    pub(crate) chart: Chart<W>,
    pub(crate) belief: Belief<W>,
    pub(crate) worth: Plane,
    cover: Cover<W>,
    /// For each length, once it has been the shortest.
    lattices: Vec<Option<Lattices<W>>>,
}

impl<const W: usize> Sight<W> {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            chart: Chart::new(rules),
            belief: Belief::new(rules),
            worth: Plane::zeros(rules),
            cover: Cover::default(),
            lattices: vec![None; rules.board().rows().max(rules.board().columns()) + 1],
        }
    }

    /// The untried cells that may hold a ship.
    pub(crate) fn candidates(&self) -> Bitboard<W> {
        self.chart.room - self.chart.hits
    }

    /// Works out each cell's worth from the chart.
    pub(crate) fn update(&mut self, formula: Formula, pending: Bitboard<W>, prior: &Prior) {
        self.belief.update(&self.chart, pending, prior);
        // Every cell left has to be tried for a ship of one cell, so such ships say nothing about the order.
        let hidden = || self.belief.hidden.iter().filter(|hidden| hidden.ships > 0.0 && hidden.length > 1);
        let lengths = hidden().filter(|hidden| hidden.ships > 0.1).map(|hidden| hidden.length);
        let shortest = lengths.min().unwrap_or(1);
        self.worth.fill(0.0);
        for hidden in hidden() {
            let ratio = (shortest as f32 / hidden.length as f32).min(1.0);
            let weight = hidden.ships * if formula.favours_small { ratio * ratio.sqrt() } else { 1.0 };
            self.worth.update([&hidden.chance], |worth, [chance]| worth + weight * chance);
        }
        let room = self.chart.hiding_room() - pending;
        if hidden().any(|hidden| hidden.length == 2) {
            self.cover.update(room);
        }
        let (favoured, bonus) = match shortest {
            1 => (Bitboard::EMPTY, 0.0),
            2 => (self.cover.some, formula.cover),
            _ => {
                let board = self.chart.rules.board();
                let lattices = self.lattices[shortest].get_or_insert_with(|| Lattices::new(board, shortest));
                lattices.update(room);
                (lattices.sparsest() & room, formula.lattice)
            }
        };
        favoured.into_iter().for_each(|cell| self.worth[cell] *= 1.0 + bonus);
        self.worth.update([&self.belief.wounded], |worth, [wounded]| worth + formula.urgency * wounded);
    }
}
