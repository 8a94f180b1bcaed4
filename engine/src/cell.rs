use std::{
    fmt::{self, Write},
    str::FromStr,
};

/// The rows that have a name, from A to Z.
pub(crate) const ROW_LETTERS: usize = 26;

/// A square of the board, written as a row letter and a column number.
///
/// ```
/// use gunnery_engine::Cell;
///
/// assert_eq!("b-3".parse(), Ok(Cell::new(1, 2)));
/// assert_eq!(Cell::new(0, 9).to_string(), "A10");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a row and column counted from 0. It may lie off the board: the referee decides that.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        // Saturating keeps a wild coordinate off the board, where wrapping would bring it back on.
        #[inline]
        const fn narrow(index: usize) -> u8 {
            if index > u8::MAX as usize { u8::MAX } else { index as u8 }
        }
        Self { row: narrow(row), column: narrow(column) }
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The cell with its row and column swapped.
    pub(crate) const fn transposed(self) -> Self {
        Self { row: self.column, column: self.row }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.column() + 1;
        if self.row() >= ROW_LETTERS {
            return write!(f, "row {}, column {number}", self.row() + 1);
        }
        // A file of fleets has millions of cells, and `write!` is several times slower.
        f.write_char(char::from(b'A' + self.row))?;
        let mut digits =
            [100, 10, 1].into_iter().filter(|&unit| unit <= number).map(|unit| number / unit % 10);
        digits.try_for_each(|digit| f.write_char(char::from(b'0' + digit as u8)))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell: write a row letter and a column number, such as B3")]
pub struct ParseCellError(String);

impl Cell {
    /// Reads a list of cells as people write it, and adds them to `cells`.
    ///
    /// A cell may hold a space, as in `B 3`, so each one runs up to the next letter.
    ///
    /// ```
    /// use gunnery_engine::Cell;
    ///
    /// let mut cells = Vec::new();
    /// Cell::parse_list("a10, B 3", &mut cells)?;
    /// assert_eq!(cells, [Cell::new(0, 9), Cell::new(1, 2)]);
    /// # Ok::<(), gunnery_engine::ParseCellError>(())
    /// ```
    ///
    /// # Errors
    /// At the first part that is not a cell. The cells before it have been added.
    pub fn parse_list(text: &str, cells: &mut Vec<Self>) -> Result<(), ParseCellError> {
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let next = rest.char_indices().skip(1).find(|(_, c)| c.is_ascii_alphabetic());
            let (word, after) = rest.split_at(next.map_or(rest.len(), |(index, _)| index));
            let cell = word.trim_end().trim_end_matches([',', ';']).parse();
            cells.push(cell.map_err(|_| ParseCellError(rest.to_owned()))?);
            rest = after;
        }
        Ok(())
    }

    /// Reads a cell from the start of `text`, and returns what follows it.
    pub(crate) fn parse_prefix(text: &str) -> Option<(Self, &str)> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let rest = text[1..].trim_start();
        let rest = rest.strip_prefix('-').unwrap_or(rest).trim_start();
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let column = digits.parse::<u8>().ok()?.checked_sub(1)?;
        Some((Self { row: letter.to_ascii_uppercase() - b'A', column }, rest))
    }
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::parse_prefix(text.trim()) {
            Some((cell, "")) => Ok(cell),
            _ => Err(ParseCellError(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_shown_as_its_letter_and_its_number() {
        for column in 0..255 {
            assert_eq!(Cell::new(2, column).to_string(), format!("C{}", column + 1));
        }
    }
    use crate::Board;

    #[test]
    fn cells_are_read_as_people_write_them() {
        for text in ["B3", "b3", "B 3", "B-3", " b - 3 "] {
            assert_eq!(text.parse(), Ok(Cell::new(1, 2)), "{text}");
        }
        assert_eq!("A10".parse(), Ok(Cell::new(0, 9)));
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "B", "3", "B0", "3B", "B3x", "B+3", "é3", "B999", "B--3"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_list_is_read_as_people_write_it() {
        let read = |text| {
            let mut cells = Vec::new();
            Cell::parse_list(text, &mut cells).ok().map(|()| format!("{cells:?}"))
        };
        for text in ["A10 B3", "a10,b3", " A 10 , B-3", "a10;\tb 3"] {
            assert_eq!(read(text).as_deref(), Some("[A10, B3]"), "{text}");
        }
        for text in ["3 4", "shoot B3", "B3 4", "B0", "é3", "B3 é", "AA1"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn a_huge_coordinate_does_not_wrap_onto_the_board() {
        assert!(!Board::new(26, 26).unwrap().contains(Cell::new(256, 0)));
    }
}
