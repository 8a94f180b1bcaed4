//! The sets of diagonals that a ship of some length must cross.

use gunnery_engine::{Axis, Bitboard, Board, Cell};

#[derive(Clone)]
pub struct Lattices<const W: usize> {
    length: usize,
    /// Each lattice, with how many of its cells the ship can still cover.
    lattices: Vec<(Bitboard<W>, usize)>,
    fewest: usize,
}

impl<const W: usize> Lattices<W> {
    pub(crate) fn new(board: Board, length: usize) -> Self {
        let mut lattices = vec![(Bitboard::EMPTY, 0); 2 * length];
        for cell in board.cells() {
            Self::through(cell, length).into_iter().for_each(|index| lattices[index].0 |= cell.into());
        }
        Self { length, lattices, fewest: 0 }
    }

    /// The rising lattice through a cell, and the falling one.
    #[inline(always)]
    fn through(cell: Cell, length: usize) -> [usize; 2] {
        let (row, column, length) = (cell.row() as u16, cell.column() as u16, length as u16);
        [(row + column) % length, length + (row + (length - 1) * column) % length].map(usize::from)
    }

    pub(crate) fn update(&mut self, room: Bitboard<W>) {
        let live = |axis| room.starts(self.length, axis).covered(self.length, axis);
        let live = live(Axis::Horizontal) | live(Axis::Vertical);
        self.lattices.iter_mut().for_each(|(cells, count)| *count = (*cells & live).count());
        self.fewest = self.lattices.iter().map(|&(_, count)| count).min().unwrap_or(0);
    }

    /// The shots that the sparsest lattice takes.
    pub fn fewest(&self) -> usize {
        self.fewest
    }

    /// The cells of the lattices that take the fewest shots.
    pub(crate) fn sparsest(&self) -> Bitboard<W> {
        let sparsest = self.lattices.iter().filter(|&&(_, count)| count == self.fewest);
        sparsest.fold(Bitboard::EMPTY, |all, &(cells, _)| all | cells)
    }

    /// How many more shots than those the better lattice through a cell takes. The caller repeats the length, since
    /// dividing by a constant is several times as fast.
    #[inline(always)]
    pub(crate) fn excess(&self, cell: Cell, length: usize) -> usize {
        let [rising, falling] = Self::through(cell, length);
        self.lattices[rising].1.min(self.lattices[falling].1) - self.fewest
    }
}
