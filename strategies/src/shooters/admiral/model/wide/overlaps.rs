//! What a shot has in common with the shots that are likely to follow it: other good ones, and those that finish a ship.

use std::array;

use gunnery_engine::{Bitboard, Cell, Rules};

use super::surroundings::Lines;
use crate::shooters::admiral::model::{
    evaluator::Evaluator,
    features::concatenate,
    finishing::finishing_misses,
    odds::Candidate,
    plane::Plane,
    shortlist::{SHORTEST, Shortlist},
};

pub(super) const OVERLAP_FEATURES: usize = 15;

#[derive(Clone)]
pub(super) struct Overlaps {
    /// On open water, less the nearer a cell is to the best worth.
    spared: Plane,
    /// For the three shortest lengths, the places over each cell, weighed by how their cells are spared.
    uncontested: [Plane; 3],
    /// The chance of a wounded ship of two cells, and of three.
    wounded: [Plane; 2],
    /// The mean number of cells that a hit would leave to a wounded ship.
    cells_left: Plane,
    scratch: Plane,
}

impl Overlaps {
    pub(super) fn new(rules: &Rules) -> Self {
        let zeros = || Plane::zeros(rules);
        Self {
            spared: zeros(),
            uncontested: array::from_fn(|_| zeros()),
            wounded: array::from_fn(|_| zeros()),
            cells_left: zeros(),
            scratch: zeros(),
        }
    }

    pub(super) fn update<const W: usize>(
        &mut self,
        evaluator: &Evaluator<W>,
        shortlist: &Shortlist<W>,
        struck: &[Candidate],
    ) {
        let per_worth = 1.0 / shortlist.best_worth;
        self.spared.update([&evaluator.belief.open, &evaluator.worth], |_, [open, worth]| {
            let square = worth * per_worth * worth * per_worth;
            open * (1.0 - 0.9 * square * square)
        });
        for (index, uncontested) in self.uncontested.iter_mut().enumerate() {
            if shortlist.by_length[index].ships > 0.0 {
                uncontested.spread(&self.spared, SHORTEST + index, None, &mut self.scratch);
            }
        }
        self.wounded.iter_mut().chain([&mut self.cells_left]).for_each(|plane| plane.fill(0.0));
        for &Candidate { place, chance, .. } in struck {
            let untried = Bitboard::from(place) - evaluator.knowledge.hits;
            let mut wounded = self.wounded.get_mut(place.length().wrapping_sub(SHORTEST));
            for cell in untried {
                self.cells_left[cell] += chance * (untried.count() - 1) as f32;
                wounded.iter_mut().for_each(|wounded| wounded[cell] += chance);
            }
        }
    }

    /// In the order of the weights' rows.
    #[inline(always)]
    pub(super) fn features<const W: usize>(
        &self,
        evaluator: &Evaluator<W>,
        shortlist: &Shortlist<W>,
        cell: Cell,
        lines: Lines,
    ) -> [f32; OVERLAP_FEATURES] {
        let (belief, hidden) = (&evaluator.belief, &shortlist.by_length);
        let presence = |index: usize| hidden[index].presence();
        let uncontested = [0, 1, 2].map(|index| {
            presence(index) * self.uncontested[index][cell] / (3.0 * self.spared[cell].max(0.1))
        });
        let neighbours = Bitboard::from(cell).neighbours();
        let needed_beside = [0, 1].map(|index| {
            let needed = shortlist.patterns[index].needed.beside(cell);
            presence(index) * needed.into_iter().map(|needed| needed.min(3.0)).sum::<f32>() / 6.0
        });
        let chance_beside = [0, 1].map(|index| {
            let chance: f32 = belief.hidden[hidden[index].class].chance.beside(cell).into_iter().sum();
            presence(index) * chance / (4.0 * hidden[index].best_chance.max(1e-9))
        });
        let finishing = [0, 1].map(|index| {
            let reach = SHORTEST + index - 1;
            let places =
                lines.map(|[before, after]| (before.min(reach) + after.min(reach)).saturating_sub(index));
            presence(index) * finishing_misses(places, reach + 1) as f32
                / (places[0] + places[1]).max(1) as f32
        });
        concatenate([
            &[2.0 * self.wounded[0][cell], 2.0 * self.wounded[1][cell], self.cells_left[cell] / 2.0],
            &uncontested,
            &[presence(0) * (neighbours & evaluator.cover.some).count() as f32 / 4.0],
            &needed_beside,
            &chance_beside,
            &[
                0.7 * belief.wounded.around(cell, 0, 2),
                (neighbours & evaluator.knowledge.hits).count() as f32 / 2.0,
            ],
            &finishing,
        ])
    }
}
