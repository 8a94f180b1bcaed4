use crate::{Board, Cell, History};

/// A way to flip or turn a board onto itself.
///
/// ```
/// use gunnery_engine::{Board, Cell, Symmetry};
///
/// let corners = Symmetry::all(Board::new(3, 5)?).map(|symmetry| symmetry.apply(Cell::new(0, 0)).to_string());
/// assert_eq!(corners.collect::<Vec<_>>(), ["A1", "C1", "A5", "C5"]);
/// # Ok::<(), gunnery_engine::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    board: Board,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    /// The eight symmetries of a square board, or the four of another. The first changes nothing.
    ///
    /// [`Rules::symmetries`](crate::Rules::symmetries) has those that also suit the ships and the blocked cells.
    pub fn all(board: Board) -> impl ExactSizeIterator<Item = Self> + Clone {
        let count = if board.rows() == board.columns() { 8 } else { 4 };
        (0..count).map(move |bits: u8| Self {
            board,
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// Where a cell of the board goes.
    #[inline]
    pub fn apply(self, cell: Cell) -> Cell {
        let row = if self.flips_rows { self.board.rows() - 1 - cell.row() } else { cell.row() };
        let column =
            if self.flips_columns { self.board.columns() - 1 - cell.column() } else { cell.column() };
        if self.transposes { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    /// Gives each cell the value that a grid has where the cell goes. Both are row by row.
    pub(crate) fn read_grid<T: Copy>(self, grid: &[T], out: &mut [T]) {
        let columns = self.board.columns();
        let index = |row, column| self.board.index(self.apply(Cell::new(row, column)));
        let step = index(0, 1.min(columns - 1)).wrapping_sub(index(0, 0));
        for (row, out) in out.chunks_exact_mut(columns).enumerate() {
            let mut at = index(row, 0);
            for value in out {
                (*value, at) = (grid[at], at.wrapping_add(step));
            }
        }
    }

    /// Whether it makes a mirror image, and does not just turn the board.
    pub(crate) fn mirrors(self) -> bool {
        self.flips_rows ^ self.flips_columns ^ self.transposes
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        if self.transposes {
            Self { flips_rows: self.flips_columns, flips_columns: self.flips_rows, ..self }
        } else {
            self
        }
    }

    /// The same answers, with every shot moved.
    pub fn apply_to_history(self, history: &History) -> History {
        history.moved(|cell| self.apply(cell))
    }

    /// Brings what [`Symmetry::apply_to_history`] gave up to date, after the history has grown.
    /// It is not part of the supported interface.
    #[doc(hidden)]
    pub fn catch_up(self, moved: &mut History, history: &History) {
        moved.follow(history, |cell| self.apply(cell));
    }
}
