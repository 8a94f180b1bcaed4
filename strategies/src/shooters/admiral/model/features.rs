//! The network's inputs. An array has an entry for each length from 2 up, which is 0 if no such ship is hidden.
//! The divisors only bring each input near the range from 0 to 1.

use gunnery_engine::Cell;

use super::{
    evaluator::Evaluator,
    shortlist::{LENGTH_TWO, SHORTEST, Shortlist},
};

pub const CELL_FEATURES: usize = 28;
pub const GAME_FEATURES: usize = 18;

/// What all the cells of a shortlist share.
#[derive(Clone, Copy)]
pub struct GameFeatures {
    /// For each length: the ships hidden, how much room one has, and the best chance of striking it.
    hidden: [[f32; 3]; 4],
    is_wounded: f32,
    best_wounded_chance: f32,
    /// The shots that are sure to find a ship of two.
    pub least_cover_size: f32,
    shortest_is_three: f32,
    several_are_hidden: f32,
}

impl GameFeatures {
    /// Where the constant is among the [inputs](Self::inputs).
    pub const CONSTANT: usize = 12;

    pub fn new<const W: usize>(evaluator: &Evaluator<W>, shortlist: &Shortlist<W>) -> Self {
        let [two, three, ..] = shortlist.by_length.map(|hidden| hidden.presence());
        let wounded = evaluator.belief.wounded.max();
        let ships: f32 = shortlist.by_length.iter().map(|hidden| hidden.ships).sum();
        Self {
            hidden: shortlist.by_length.map(|hidden| {
                let room = (hidden.places / 100.0).sqrt();
                [hidden.ships, hidden.presence() * room, hidden.presence() * hidden.best_chance.sqrt()]
            }),
            is_wounded: f32::from(wounded > 0.0),
            best_wounded_chance: wounded,
            least_cover_size: two * evaluator.cover.size() as f32 / 30.0,
            shortest_is_three: (1.0 - two) * three,
            several_are_hidden: (ships - 1.0).clamp(0.0, 1.0),
        }
    }

    /// In the order of the weights' rows. The constant gives each unit its bias.
    #[inline(always)]
    pub fn inputs(&self) -> [f32; GAME_FEATURES] {
        concatenate([
            self.hidden.as_flattened(),
            &[1.0, self.is_wounded, self.best_wounded_chance],
            &[self.least_cover_size, self.shortest_is_three, self.several_are_hidden],
        ])
    }
}

/// What tells one cell of a shortlist from another.
#[derive(Default)]
pub struct CellFeatures {
    /// Its worth by the formula, as a share of the best.
    worth: f32,
    /// Each length's part in that worth.
    worth_by_length: [f32; 4],
    /// Its chance of striking each length, as a share of the best cell's.
    chance_by_length: [f32; 4],
    /// How surely it is in each length's pattern, and how many places only it would test there.
    planned: [f32; 3],
    needed: [f32; 3],
    /// 1 on each length's sparsest lattice, and less on fuller ones.
    on_lattice: [f32; 3],
    in_some_least_cover: f32,
    in_every_least_cover: f32,
    wounded_chance: f32,
    wounded_worth: f32,
    /// The share of open water among the cells this far away.
    open_beside: f32,
    open_diagonally: f32,
    open_two_steps_away: f32,
    open_a_knights_move_away: f32,
    /// The mean worth of the cells around.
    worth_beside: f32,
    worth_diagonally: f32,
}

impl CellFeatures {
    /// Where the worth is among the [inputs](Self::inputs).
    pub const WORTH: usize = 0;

    /// For an entry of the shortlist.
    #[inline(always)]
    pub fn new<const W: usize>(
        evaluator: &Evaluator<W>,
        shortlist: &Shortlist<W>,
        (cell, worth): (Cell, f32),
    ) -> Self {
        let (belief, open, best_worth) = (&evaluator.belief, &evaluator.belief.open, shortlist.best_worth);
        let two = shortlist.by_length[LENGTH_TWO].presence();
        let mut features = Self {
            worth,
            in_some_least_cover: two * f32::from(evaluator.cover.some.contains(cell)),
            in_every_least_cover: two * f32::from(evaluator.cover.every.contains(cell)),
            wounded_chance: belief.wounded[cell],
            wounded_worth: belief.wounded[cell] / (3.0 * best_worth),
            open_beside: open.around(cell, 0, 1) / 4.0,
            open_diagonally: open.around(cell, 1, 1) / 4.0,
            open_two_steps_away: open.around(cell, 0, 2) / 4.0,
            open_a_knights_move_away: (open.around(cell, 1, 2) + open.around(cell, 2, 1)) / 8.0,
            worth_beside: evaluator.worth.around(cell, 0, 1) / (4.0 * best_worth),
            worth_diagonally: evaluator.worth.around(cell, 1, 1) / (4.0 * best_worth),
            ..Self::default()
        };
        features.add_length::<W, 0>(evaluator, shortlist, cell);
        features.add_length::<W, 1>(evaluator, shortlist, cell);
        features.add_length::<W, 2>(evaluator, shortlist, cell);
        features.add_length::<W, 3>(evaluator, shortlist, cell);
        features
    }

    /// With a constant index, the features stay in registers.
    #[inline(always)]
    fn add_length<const W: usize, const INDEX: usize>(
        &mut self,
        evaluator: &Evaluator<W>,
        shortlist: &Shortlist<W>,
        cell: Cell,
    ) {
        let hidden = &shortlist.by_length[INDEX];
        if hidden.ships <= 0.0 {
            return;
        }
        let (chance, presence) = (evaluator.belief.hidden[hidden.class].chance[cell], hidden.presence());
        self.worth_by_length[INDEX] = hidden.ships * chance / (shortlist.best_worth * (1 + INDEX) as f32);
        self.chance_by_length[INDEX] = presence * chance / hidden.best_chance.max(1e-9);
        if let Some(pattern) = shortlist.patterns.get(INDEX) {
            let excess = shortlist.lattices[INDEX].excess(cell, SHORTEST + INDEX);
            self.planned[INDEX] = presence * pattern.planned[cell];
            self.needed[INDEX] = presence * pattern.needed[cell].min(3.0) / 2.0;
            self.on_lattice[INDEX] = presence * 2.0 / (2 + excess as i32) as f32;
        }
    }

    /// In the order of the weights' rows.
    #[inline(always)]
    pub fn inputs(&self) -> [f32; CELL_FEATURES] {
        concatenate([
            &[self.worth],
            &self.worth_by_length,
            &self.chance_by_length,
            &self.planned,
            &self.needed,
            &self.on_lattice,
            &[self.in_some_least_cover, self.in_every_least_cover, self.wounded_chance, self.wounded_worth],
            &[
                self.open_beside,
                self.open_diagonally,
                self.open_two_steps_away,
                self.open_a_knights_move_away,
            ],
            &[self.worth_beside, self.worth_diagonally],
        ])
    }
}

/// Keep the parts few: with a dozen, a test build no longer unrolls the loop, and it takes three times as long.
#[inline(always)]
pub(super) fn concatenate<const PARTS: usize, const N: usize>(parts: [&[f32]; PARTS]) -> [f32; N] {
    let (mut all, mut next) = ([0.0; N], 0);
    for part in parts {
        all[next..next + part.len()].copy_from_slice(part);
        next += part.len();
    }
    all
}
