use crate::{Bitboard, Board, Cell};

/// The order of a sweep: strip by strip from the left, and row by row within each. A cell's turn is its *layer*.
pub(super) struct Route<const W: usize> {
    board: Board,
    strips: Vec<Bitboard<W>>,
    pub(super) cells: Vec<Cell>,
    /// In the order of `Board::cells`.
    layers: Vec<usize>,
}

impl<const W: usize> Route<W> {
    pub(super) fn new(board: Board, strips: usize) -> Self {
        let strip =
            |strip| board.cells().filter(|cell| cell.column() * strips / board.columns() == strip).collect();
        let strips: Vec<Bitboard<W>> = (0..strips).map(strip).collect();
        let (cells, mut layers): (Vec<Cell>, _) =
            (strips.iter().copied().flatten().collect(), vec![0; board.area()]);
        cells.iter().enumerate().for_each(|(layer, &cell)| layers[board.index(cell)] = layer);
        Self { board, strips, cells, layers }
    }

    pub(super) fn layer(&self, cell: Cell) -> usize {
        self.layers[self.board.index(cell)]
    }

    /// The layer of the first of some cells, or one past the last if there are none.
    #[inline(always)]
    pub(super) fn first_layer(&self, cells: Bitboard<W>) -> usize {
        let first = self.strips.iter().find_map(|&strip| (cells & strip).first());
        first.map_or(self.cells.len(), |cell| self.layer(cell))
    }

    /// The strip that holds a cell.
    pub(super) fn strip(&self, cell: Cell) -> Bitboard<W> {
        self.strips[cell.column() * self.strips.len() / self.board.columns()]
    }
}
