//! The best few cells by the formula, described for the network. It knows ships of up to five cells.

use gunnery_engine::{Cell, Rules};

use super::{Sight, lattice::Lattices, pattern::Pattern, plane::Plane};

pub(crate) const CELL_FEATURES: usize = 28;
pub(crate) const GAME_FEATURES: usize = 18;
/// The lengths that it describes are this and the next three.
pub(crate) const SHORTEST: usize = 2;

const MOST_CELLS: usize = 16;
/// The least share of the best cell's worth that earns a place on the slate.
const LEAST_SHARE: f32 = 0.45;
/// A wounded ship's cell that is this likely has to be fired at some time, and tells most if that is now.
const SURE: f32 = 0.999;

#[derive(Clone)]
pub(crate) struct Slate<const W: usize> {
    /// Best first, each with its share of the best worth.
    pub(crate) cells: Vec<(Cell, f32)>,
    /// One for each length.
    pub(crate) quarries: [Quarry; 4],
    /// For the three shortest lengths.
    patterns: [Pattern; 3],
    lattices: [Lattices<W>; 3],
    best_worth: f32,
}

/// The hidden ships of one length.
#[derive(Clone, Copy, Default)]
pub(crate) struct Quarry {
    /// A class of the belief that has this length. All such classes hide alike.
    pub(crate) class: usize,
    pub(crate) ships: f32,
    /// The highest chance that one shot strikes a given one of them.
    pub(crate) best_chance: f32,
    places: f32,
}

impl Quarry {
    fn presence(&self) -> f32 {
        self.ships.min(1.0)
    }
}

impl<const W: usize> Slate<W> {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self {
            cells: Vec::new(),
            quarries: Default::default(),
            patterns: [2, 3, 4].map(|length| Pattern::new(&Plane::zeros(rules), length)),
            lattices: [2, 3, 4].map(|length| Lattices::new(rules.board(), length)),
            best_worth: 0.0,
        }
    }

    /// Lists the cells for the next shot. Call it once a shot, since the patterns move on.
    pub(crate) fn update(&mut self, sight: &Sight<W>) {
        self.list_cells(sight);
        if self.cells.len() < 2 {
            return;
        }
        self.quarries = Default::default();
        let hidden = sight.belief.hidden.iter().enumerate();
        for (class, hidden) in hidden.filter(|(_, hidden)| hidden.ships > 0.0 && hidden.length >= SHORTEST) {
            let quarry = &mut self.quarries[hidden.length - SHORTEST];
            let ships = quarry.ships + hidden.ships;
            *quarry = Quarry { class, ships, best_chance: hidden.chance.max(), places: hidden.places };
        }
        for ((pattern, lattices), quarry) in
            self.patterns.iter_mut().zip(&mut self.lattices).zip(self.quarries)
        {
            if quarry.ships > 0.0 {
                pattern.update(&sight.belief.open);
                lattices.update(sight.chart.hiding_room());
            }
        }
    }

    fn list_cells(&mut self, sight: &Sight<W>) {
        let (cells, wounded) = (sight.candidates().into_iter(), &sight.belief.wounded);
        self.cells.clear();
        if wounded.max() > SURE {
            self.cells.extend(cells.clone().find(|&cell| wounded[cell] > SURE).map(|cell| (cell, 1.0)));
            return;
        }
        self.best_worth = sight.worth.max();
        let shares = cells.map(|cell| (cell, sight.worth[cell] / self.best_worth));
        self.cells.extend(shares.filter(|&(_, share)| share >= LEAST_SHARE));
        let best_first = |&(cell, share): &(Cell, f32)| {
            u64::from(!share.to_bits()) << 16 | (cell.row() << 8 | cell.column()) as u64
        };
        if self.cells.len() > MOST_CELLS {
            self.cells.select_nth_unstable_by_key(MOST_CELLS, best_first);
            self.cells.truncate(MOST_CELLS);
        }
        self.cells.sort_unstable_by_key(best_first);
    }

    pub(crate) fn game_features(&self, sight: &Sight<W>) -> [f32; GAME_FEATURES] {
        let [two, three, ..] = self.quarries.map(|quarry| quarry.presence());
        let wounded = sight.belief.wounded.max();
        let mut features = [0.0; GAME_FEATURES];
        for (features, quarry) in features.as_chunks_mut().0.iter_mut().zip(self.quarries) {
            let room = (quarry.places / 100.0).sqrt();
            *features =
                [quarry.ships, quarry.presence() * room, quarry.presence() * quarry.best_chance.sqrt()];
        }
        features[12..].copy_from_slice(&[
            1.0,
            f32::from(wounded > 0.0),
            wounded,
            two * sight.cover.size() as f32 / 30.0,
            (1.0 - two) * three,
            (self.quarries.iter().map(|quarry| quarry.ships).sum::<f32>() - 1.0).clamp(0.0, 1.0),
        ]);
        features
    }

    pub(crate) fn cell_features(&self, sight: &Sight<W>, (cell, share): (Cell, f32)) -> [f32; CELL_FEATURES] {
        let (belief, open) = (&sight.belief, &sight.belief.open);
        let mut features = [0.0; CELL_FEATURES];
        for (index, quarry) in self.quarries.iter().enumerate().filter(|(_, quarry)| quarry.ships > 0.0) {
            let (chance, presence) = (belief.hidden[quarry.class].chance[cell], quarry.presence());
            features[1 + index] = quarry.ships * chance / (self.best_worth * (1 + index) as f32);
            features[5 + index] = presence * chance / quarry.best_chance.max(1e-9);
            if let Some(pattern) = self.patterns.get(index) {
                features[9 + index] = presence * pattern.planned[cell];
                features[12 + index] = presence * pattern.needed[cell].min(3.0) / 2.0;
                features[15 + index] = presence * 2.0 / (2 + self.lattices[index].excess(cell)) as f32;
            }
        }
        let two = self.quarries[0].presence();
        features[0] = share;
        features[18..].copy_from_slice(&[
            two * f32::from(sight.cover.some.contains(cell)),
            two * f32::from(sight.cover.every.contains(cell)),
            belief.wounded[cell],
            belief.wounded[cell] / (3.0 * self.best_worth),
            open.around(cell, 0, 1) / 4.0,
            open.around(cell, 1, 1) / 4.0,
            open.around(cell, 0, 2) / 4.0,
            (open.around(cell, 1, 2) + open.around(cell, 2, 1)) / 8.0,
            sight.worth.around(cell, 0, 1) / (4.0 * self.best_worth),
            sight.worth.around(cell, 1, 1) / (4.0 * self.best_worth),
        ]);
        features
    }
}
