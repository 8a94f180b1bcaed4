//! The formula: from the chances of ships to the worth of each shot.

use gunnery_engine::{Bitboard, Rules, Touching};

use super::{
    belief::{Belief, PlaceOdds},
    knowledge::Knowledge,
    lattice::Lattices,
    plane::Plane,
    vertex_cover::VertexCover,
};

/// How a hidden ship's chance is turned into worth.
#[derive(Clone, Copy)]
pub struct Formula {
    /// A ship counts for (shortest length / its length) to this power: large ships get found along the way.
    pub small: f32,
    /// What a wounded ship counts for. It will be sunk anyway, so its cells can wait for a better price.
    pub wounded: f32,
    /// The bonus for a cell of a least cover of the places for a ship of two.
    pub cover: f32,
    /// The bonus for a cell of the sparsest lattice, when the shortest ship is longer.
    pub lattice: f32,
}

impl Formula {
    pub const FULL: Self = Self { small: 1.5, wounded: 0.35, cover: 0.35, lattice: 0.12 };

    /// `admiral2`'s. Shapes have no shipped weights to correct it, and then a milder formula does better. Where they
    /// keep apart, a large or wounded one is not worth putting off, since it shows much water.
    pub fn for_rules(rules: &Rules) -> Self {
        if !rules.has_shapes() {
            return Self::FULL;
        }
        let (small, wounded) = if rules.touching() == Touching::Any { (1.0, 0.6) } else { (0.0, 1.0) };
        Self { small, wounded, cover: 0.2, lattice: 0.1 }
    }
}

/// What `admiral` knows of one game, and what it makes of each cell.
#[derive(Clone)]
pub struct Evaluator<const W: usize> {
    pub knowledge: Knowledge<W>,
    pub belief: Belief<W>,
    pub worth: Plane,
    pub cover: VertexCover<W>,
    /// For each length, once it has been the shortest.
    lattices: Vec<Option<Lattices<W>>>,
}

impl<const W: usize> Evaluator<W> {
    pub fn new(rules: &Rules) -> Self {
        Self {
            knowledge: Knowledge::new(rules),
            belief: Belief::new(rules),
            worth: Plane::zeros(rules),
            cover: VertexCover::default(),
            lattices: vec![None; rules.board().rows().max(rules.board().columns()) + 1],
        }
    }

    /// The untried cells that may hold a ship.
    pub fn candidates(&self) -> Bitboard<W> {
        self.knowledge.room - self.knowledge.hits
    }

    /// Works out each cell's worth from the knowledge.
    pub fn update(&mut self, formula: Formula, pending: Bitboard<W>, prior: &PlaceOdds) {
        self.belief.update(&self.knowledge, pending, prior);
        self.apply(formula, pending);
    }

    /// Works out each cell's worth from the belief.
    pub(super) fn apply(&mut self, formula: Formula, pending: Bitboard<W>) {
        // Every cell left has to be tried for a ship of one cell, so such ships say nothing about the order.
        let hidden = || self.belief.hidden.iter().filter(|hidden| hidden.ships > 0.0 && hidden.length > 1);
        let lengths = hidden().filter(|hidden| hidden.ships > 0.1).map(|hidden| hidden.length);
        let shortest = lengths.min().unwrap_or(1);
        self.worth.fill(0.0);
        for hidden in hidden() {
            let ratio = (shortest as f32 / hidden.length as f32).min(1.0);
            let weight = hidden.ships * power(ratio, formula.small);
            self.worth.add(weight, &hidden.chance);
        }
        let room = self.knowledge.hiding_room() - pending;
        let has_line = |length| hidden().any(|hidden| hidden.length == length && hidden.is_straight);
        if has_line(2) {
            self.cover.update(room);
        }
        let (favoured, bonus) = match shortest {
            _ if !has_line(shortest) => (Bitboard::EMPTY, 0.0),
            2 => (self.cover.some, formula.cover),
            _ => {
                let board = self.knowledge.rules.board();
                let lattices = self.lattices[shortest].get_or_insert_with(|| Lattices::new(board, shortest));
                lattices.update(room);
                (lattices.sparsest() & room, formula.lattice)
            }
        };
        favoured.into_iter().for_each(|cell| self.worth[cell] *= 1.0 + bonus);
        self.worth.add(formula.wounded, &self.belief.wounded);
    }
}

/// The same on every platform. The network was fitted with the square root, whose last bit `powf` does not match.
#[inline]
fn power(base: f32, exponent: f32) -> f32 {
    match exponent {
        0.0 => 1.0,
        1.5 => base * base.sqrt(),
        _ => libm::powf(base, exponent),
    }
}
