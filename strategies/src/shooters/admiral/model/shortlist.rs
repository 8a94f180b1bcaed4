//! The best few cells by the formula, for the network to choose among. Ships of over five cells count as five.

use gunnery_engine::{Cell, Rules};

use super::{evaluator::Evaluator, lattice::Lattices, pattern::Pattern, plane::Plane};

/// An array by length starts at this one.
pub const SHORTEST: usize = 2;
/// Where the ships of two and of three cells are in such an array.
pub(super) const LENGTH_TWO: usize = 2 - SHORTEST;
pub(super) const LENGTH_THREE: usize = 3 - SHORTEST;

pub(super) const MOST_CELLS: usize = 16;
/// The least share of the best cell's worth that earns a place on the shortlist.
pub(super) const LEAST_SHARE: f32 = 0.45;
/// A wounded ship's cell that is this likely has to be fired at some time, and tells most if that is now.
pub(super) const SURE: f32 = 0.999;

#[derive(Clone)]
pub struct Shortlist<const W: usize> {
    /// Best first, each with its share of the best worth.
    pub cells: Vec<(Cell, f32)>,
    /// One for each length.
    pub by_length: [HiddenLength; 4],
    /// For the three shortest lengths.
    pub patterns: [Pattern; 3],
    pub lattices: [Lattices<W>; 3],
    pub(super) best_worth: f32,
}

/// The hidden ships of one length.
#[derive(Clone, Copy, Default)]
pub struct HiddenLength {
    /// A class of the belief that has this length. All such classes hide alike.
    pub class: usize,
    pub ships: f32,
    /// The highest chance that one shot strikes a given one of them.
    pub best_chance: f32,
    pub(super) places: f32,
}

impl HiddenLength {
    /// Roughly the chance that there is one.
    #[inline]
    pub(super) fn presence(&self) -> f32 {
        self.ships.min(1.0)
    }
}

impl<const W: usize> Shortlist<W> {
    pub fn new(rules: &Rules) -> Self {
        Self {
            cells: Vec::new(),
            by_length: Default::default(),
            patterns: [2, 3, 4].map(|length| Pattern::new(&Plane::zeros(rules), length)),
            lattices: [2, 3, 4].map(|length| Lattices::new(rules.board(), length)),
            best_worth: 0.0,
        }
    }

    /// Lists the cells for the next shot. Call it once a shot, since the patterns move on.
    pub fn update(&mut self, evaluator: &Evaluator<W>) {
        self.list_cells(evaluator);
        if self.cells.len() > 1 {
            self.describe(evaluator);
        }
    }

    /// Works out what the features need, and moves the patterns on.
    pub(super) fn describe(&mut self, evaluator: &Evaluator<W>) {
        self.count_hidden(evaluator);
        for ((pattern, lattices), of_length) in
            self.patterns.iter_mut().zip(&mut self.lattices).zip(self.by_length)
        {
            if of_length.ships > 0.0 {
                pattern.update(&evaluator.belief.open);
                lattices.update(evaluator.knowledge.hiding_room());
            }
        }
    }

    pub fn count_hidden(&mut self, evaluator: &Evaluator<W>) {
        self.by_length = Default::default();
        let hidden = evaluator.belief.hidden.iter().enumerate();
        for (class, hidden) in hidden.filter(|(_, hidden)| hidden.ships > 0.0 && hidden.length >= SHORTEST) {
            let of_length = &mut self.by_length[(hidden.length - SHORTEST).min(3)];
            let ships = of_length.ships + hidden.ships;
            *of_length =
                HiddenLength { class, ships, best_chance: hidden.chance.max(), places: hidden.places };
        }
    }

    fn list_cells(&mut self, evaluator: &Evaluator<W>) {
        let (cells, wounded) = (evaluator.candidates().into_iter(), &evaluator.belief.wounded);
        self.cells.clear();
        if wounded.max() > SURE {
            self.cells.extend(cells.clone().find(|&cell| wounded[cell] > SURE).map(|cell| (cell, 1.0)));
            return;
        }
        self.best_worth = evaluator.worth.max();
        let shares = cells.map(|cell| (cell, evaluator.worth[cell] / self.best_worth));
        list_above(&mut self.cells, shares, LEAST_SHARE);
        keep_best(&mut self.cells, MOST_CELLS);
    }
}

/// Lists the cells whose share is `least` or more. Branchless, since the shares are unpredictable.
#[inline]
pub(super) fn list_above(list: &mut Vec<(Cell, f32)>, cells: impl Iterator<Item = (Cell, f32)>, least: f32) {
    list.clear();
    list.extend(cells);
    let mut count = 0;
    for index in 0..list.len() {
        let entry = list[index];
        list[count] = entry;
        count += usize::from(entry.1 >= least);
    }
    list.truncate(count);
}

/// Keeps the cells with the largest shares, best first.
pub(super) fn keep_best(cells: &mut Vec<(Cell, f32)>, most: usize) {
    let best_first = |&(cell, share): &(Cell, f32)| {
        u64::from(!share.to_bits()) << 16 | (cell.row() << 8 | cell.column()) as u64
    };
    if cells.len() > most {
        cells.select_nth_unstable_by_key(most, best_first);
        cells.truncate(most);
    }
    cells.sort_unstable_by_key(best_first);
}
