use std::{fmt, iter, str::FromStr};

use crate::{Axis, Cell, Place, cell::ROW_LETTERS};

/// The size of a board, written `ROWSxCOLUMNS`, or as one number if it is square.
///
/// ```
/// use gunnery_engine::Board;
///
/// let board: Board = "8x12".parse()?;
/// assert_eq!((board.rows(), board.columns(), board.area()), (8, 12, 96));
/// # Ok::<(), gunnery_engine::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u8,
    columns: u8,
}

/// A size that is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The text is neither one number nor two with an `x` between them.
    #[error("{0:?} is not a board: write ROWSxCOLUMNS, such as 10x10")]
    Syntax(String),
    /// A side is 0 or longer than [`Board::MAX_SIDE`].
    #[error("a board of {0}x{1} is out of range: each side must be from 1 to 26")]
    Size(usize, usize),
}

impl Board {
    /// The longest side: rows are letters.
    pub const MAX_SIDE: usize = ROW_LETTERS;

    /// A board of this many rows and columns.
    ///
    /// # Errors
    /// If a side is 0 or longer than [`Board::MAX_SIDE`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        if [rows, columns].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            Ok(Self { rows: rows as u8, columns: columns as u8 })
        } else {
            Err(BoardError::Size(rows, columns))
        }
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.rows() * self.columns()
    }

    /// Whether the cell is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.column() < self.columns()
    }

    /// The cell's position in [`Board::cells`].
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns() + cell.column()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        // Each of its many callers would compile a `flat_map` anew, which is several times the code.
        let (mut row, mut column) = (0, 0);
        iter::from_fn(move || {
            let cell = (row < self.rows()).then_some(Cell::new(row, column));
            (row, column) = if column + 1 < self.columns() { (row, column + 1) } else { (row + 1, 0) };
            cell
        })
    }

    /// Every place where a ship of this length fits: the horizontal ones first, each set row by row.
    pub fn places(self, length: usize) -> impl Iterator<Item = Place> + Clone {
        let mut places = Vec::with_capacity(2 * self.area());
        for &axis in Axis::for_length(length) {
            let from_each_cell = self.cells().map(|start| Place::new(start, axis, length));
            places.extend(from_each_cell.filter(|place| self.contains(place.end())));
        }
        places.into_iter()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |side: &str| side.trim().parse().ok();
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (side(rows), side(columns)) {
            (Some(rows), Some(columns)) => Self::new(rows, columns),
            _ => Err(BoardError::Syntax(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_run_from_1_to_26() {
        assert!("1x26".parse::<Board>().is_ok());
        assert_eq!("0x5".parse::<Board>(), Err(BoardError::Size(0, 5)));
        assert_eq!("5X27".parse::<Board>(), Err(BoardError::Size(5, 27)));
        assert_eq!("8".parse(), Board::new(8, 8));
        assert!(matches!("10x".parse::<Board>(), Err(BoardError::Syntax(_))));
    }

    #[test]
    fn places_reach_the_last_row_and_column_and_count_one_cell_ships_once() {
        let board = Board::new(2, 3).unwrap();
        let places = |length| board.places(length).map(|place| place.to_string()).collect::<Vec<_>>();
        assert_eq!(places(1), ["A1", "A2", "A3", "B1", "B2", "B3"]);
        assert_eq!(places(2), ["A1-A2", "A2-A3", "B1-B2", "B2-B3", "A1-B1", "A2-B2", "A3-B3"]);
        assert_eq!(places(3), ["A1-A3", "B1-B3"]);
    }
}
