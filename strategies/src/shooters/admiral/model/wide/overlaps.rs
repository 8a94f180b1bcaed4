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
    shortlist::{LENGTH_THREE, LENGTH_TWO, SHORTEST, Shortlist},
};

pub(super) const OVERLAP_FEATURES: usize = 15;

/// An array is by length of ship. The factors only bring each feature near the range from 0 to 1.
pub(super) struct OverlapFeatures {
    wounded_chance: [f32; 2],
    /// As in [`Overlaps`].
    cells_left: f32,
    uncontested: [f32; 3],
    /// Of the cells beside: those in a least cover, the places that only they would test, and their chances.
    cover_beside: f32,
    needed_beside: [f32; 2],
    chance_beside: [f32; 2],
    wounded_two_steps_away: f32,
    hits_beside: f32,
    /// The mean misses between finding a ship here and sinking it.
    misses_to_finish: [f32; 2],
}

impl OverlapFeatures {
    /// In the order of the weights' rows.
    #[inline(always)]
    pub(super) fn inputs(&self) -> [f32; OVERLAP_FEATURES] {
        concatenate([
            &self.wounded_chance,
            &[self.cells_left],
            &self.uncontested,
            &[self.cover_beside],
            &self.needed_beside,
            &self.chance_beside,
            &[self.wounded_two_steps_away, self.hits_beside],
            &self.misses_to_finish,
        ])
    }
}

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

    #[inline(always)]
    pub(super) fn features<const W: usize>(
        &self,
        evaluator: &Evaluator<W>,
        shortlist: &Shortlist<W>,
        cell: Cell,
        lines: Lines,
    ) -> OverlapFeatures {
        let (belief, neighbours) = (&evaluator.belief, Bitboard::from(cell).neighbours());
        let presence = |index: usize| shortlist.by_length[index].presence();
        let uncontested = |index: usize| {
            presence(index) * self.uncontested[index][cell] / (3.0 * self.spared[cell].max(0.1))
        };
        let [two, three] = [
            of_short_ship(evaluator, shortlist, (cell, lines), LENGTH_TWO),
            of_short_ship(evaluator, shortlist, (cell, lines), LENGTH_THREE),
        ];
        OverlapFeatures {
            wounded_chance: [2.0 * self.wounded[LENGTH_TWO][cell], 2.0 * self.wounded[LENGTH_THREE][cell]],
            cells_left: self.cells_left[cell] / 2.0,
            uncontested: [uncontested(0), uncontested(1), uncontested(2)],
            cover_beside: presence(LENGTH_TWO) * (neighbours & evaluator.cover.some).count() as f32 / 4.0,
            needed_beside: [two.needed_beside, three.needed_beside],
            chance_beside: [two.chance_beside, three.chance_beside],
            wounded_two_steps_away: 0.7 * belief.wounded.around(cell, 0, 2),
            hits_beside: (neighbours & evaluator.knowledge.hits).count() as f32 / 2.0,
            misses_to_finish: [two.misses_to_finish, three.misses_to_finish],
        }
    }
}

/// One length's entries in the arrays of [`OverlapFeatures`].
#[derive(Default)]
struct ShortShip {
    needed_beside: f32,
    chance_beside: f32,
    misses_to_finish: f32,
}

#[inline(always)]
fn of_short_ship<const W: usize>(
    evaluator: &Evaluator<W>,
    shortlist: &Shortlist<W>,
    (cell, [row, column]): (Cell, Lines),
    index: usize,
) -> ShortShip {
    let hidden = &shortlist.by_length[index];
    if hidden.ships <= 0.0 {
        return ShortShip::default();
    }
    let [right, above, left, below] = shortlist.patterns[index].needed.beside(cell);
    let needed = right.min(3.0) + above.min(3.0) + left.min(3.0) + below.min(3.0);
    let [right, above, left, below] = evaluator.belief.hidden[hidden.class].chance.beside(cell);
    let reach = SHORTEST + index - 1;
    let places = |[before, after]: [usize; 2]| (before.min(reach) + after.min(reach)).saturating_sub(index);
    let (across, down, presence) = (places(row), places(column), hidden.presence());
    ShortShip {
        needed_beside: presence * needed / 6.0,
        chance_beside: presence * (right + above + left + below) / (4.0 * hidden.best_chance.max(1e-9)),
        misses_to_finish: presence * finishing_misses([across, down], reach + 1) as i32 as f32
            / (across + down).max(1) as i32 as f32,
    }
}
