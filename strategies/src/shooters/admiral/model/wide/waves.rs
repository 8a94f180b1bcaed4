//! How well a shot would go on with the lattices of the closed cells nearby.
//!
//! Each closed cell sends out *waves*, which peak on a lattice through it and fade with distance.

use std::{array, f32::consts::TAU, sync::LazyLock};

use gunnery_engine::{Board, Cell};

use crate::shooters::admiral::model::features::concatenate;

/// The slope and the period of each lattice. The diagonal ones come before the steep ones.
const LATTICES: [(f32, f32); 4] = [(1.0, 3.0), (1.0, 4.0), (2.0, 5.0), (3.0, 8.0)];
/// The shorter and the longer step to each ring of cells. `admiral`'s features have the nearer rings.
const RINGS: [(f32, f32); 5] = [(2.0, 2.0), (0.0, 3.0), (1.0, 3.0), (2.0, 3.0), (0.0, 4.0)];
/// The waves that a mirror leaves alone: near parity, far parity, nearness, and each ring.
pub(super) const SYMMETRIC_WAVES: usize = 3 + RINGS.len();
/// The offsets from one cell to another along an axis.
const OFFSETS: usize = 2 * Board::MAX_SIDE - 1;

pub(super) type ByLattice = [f32; LATTICES.len()];
/// The symmetric waves, the rising lattices and the falling ones. Flat, so that a board's row adds up as one slice.
type Heights = [f32; SYMMETRIC_WAVES + 2 * LATTICES.len()];

/// By the offset from the closed cell.
static HEIGHTS: LazyLock<Vec<Heights>> = LazyLock::new(|| {
    let offsets = || (1 - Board::MAX_SIDE as i32..Board::MAX_SIDE as i32).map(|offset| offset as f32);
    offsets().flat_map(|y| offsets().map(move |x| heights(y, x))).collect()
});

fn heights(y: f32, x: f32) -> Heights {
    let fade = |reach: f32| libm::expf(-(x * x + y * y).sqrt() / reach);
    let wave = |slope: f32, period: f32| libm::cosf(TAU * (x + slope * y) / period);
    let (near, far) = (fade(2.5), 0.4 * fade(6.0));
    let rings = RINGS.map(|(short, long)| {
        let cells = if short == 0.0 || short == long { 4.0 } else { 8.0 };
        f32::from(x.abs().min(y.abs()) == short && x.abs().max(y.abs()) == long) / cells
    });
    let [rising, falling] =
        [1.0, -1.0].map(|sign| LATTICES.map(|(slope, period)| near * wave(sign * slope, period)));
    let parity = wave(1.0, 2.0);
    concatenate([&[near * parity, far * parity, near / 4.0], &rings, &rising, &falling])
}

/// For each cell, the sum of the closed cells' waves.
#[derive(Clone)]
pub(super) struct Waves {
    board: Board,
    sums: Vec<Heights>,
}

impl Waves {
    pub(super) fn new(board: Board) -> Self {
        Self { board, sums: vec![[0.0; _]; board.area()] }
    }

    pub(super) fn close(&mut self, cell: Cell) {
        let first = (Board::MAX_SIDE - 1 - cell.row()) * OFFSETS + Board::MAX_SIDE - 1 - cell.column();
        for (sums, waves) in self.sums.chunks_mut(self.board.columns()).zip(HEIGHTS[first..].chunks(OFFSETS))
        {
            sums.as_flattened_mut().iter_mut().zip(waves.as_flattened()).for_each(|(sum, wave)| *sum += wave);
        }
    }

    #[inline(always)]
    pub(super) fn symmetric(&self, cell: Cell) -> [f32; SYMMETRIC_WAVES] {
        let sums = &self.sums[self.board.index(cell)];
        array::from_fn(|wave| sums[wave])
    }

    /// A mirror swaps each lattice's rising and falling sums, so `pick` should not mind their order.
    #[inline(always)]
    pub(super) fn lattices(&self, cell: Cell, pick: impl Fn(f32, f32) -> f32) -> ByLattice {
        let (rising, falling) = self.sums[self.board.index(cell)][SYMMETRIC_WAVES..].split_at(LATTICES.len());
        array::from_fn(|lattice| pick(rising[lattice], falling[lattice]))
    }
}
