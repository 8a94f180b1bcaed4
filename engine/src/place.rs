use std::{fmt, str::FromStr};

use crate::Cell;

/// The direction in which a ship lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// Along a row.
    Horizontal,
    /// Down a column.
    Vertical,
}

impl Axis {
    /// The axes that give distinct places: both, or only one for a ship of one cell.
    #[inline]
    pub fn for_length(length: usize) -> &'static [Self] {
        if length == 1 { &[Self::Horizontal] } else { &[Self::Horizontal, Self::Vertical] }
    }
}

/// Where one ship lies, written as its two ends or its one cell.
///
/// ```
/// use gunnery_engine::{Axis, Cell, Place};
///
/// assert_eq!("c1-a1".parse(), Ok(Place::new(Cell::new(0, 0), Axis::Vertical, 3)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(4))]
pub struct Place {
    start: Cell,
    rows: u8,
    columns: u8,
}

impl Place {
    /// Fills a buffer that is about to be written.
    pub(crate) const BLANK: Self = Self { start: Cell::new(0, 0), rows: 1, columns: 1 };

    /// The place that runs right or down from `start`. A length of 0 is taken as 1.
    #[inline]
    pub fn new(start: Cell, axis: Axis, length: usize) -> Self {
        let length = length.clamp(1, u8::MAX.into()) as u8;
        match axis {
            Axis::Horizontal => Self { start, rows: 1, columns: length },
            Axis::Vertical => Self { start, rows: length, columns: 1 },
        }
    }

    /// The place from a row and column that covers so many rows and columns, one of which must be 1.
    #[inline(always)]
    pub(crate) fn from_halves([row, column]: [u8; 2], [rows, columns]: [u8; 2]) -> Self {
        Self { start: Cell::new(row.into(), column.into()), rows, columns }
    }

    /// The top or left end.
    #[inline]
    pub fn start(self) -> Cell {
        self.start
    }

    /// The bottom or right end.
    #[inline]
    pub fn end(self) -> Cell {
        let (rows, columns) = (usize::from(self.rows), usize::from(self.columns));
        Cell::new(self.start.row() + rows - 1, self.start.column() + columns - 1)
    }

    /// The direction; a single cell counts as horizontal.
    #[inline]
    pub fn axis(self) -> Axis {
        if self.rows == 1 { Axis::Horizontal } else { Axis::Vertical }
    }

    /// How many rows it covers, and how many columns.
    #[inline]
    pub fn extent(self) -> (usize, usize) {
        (self.rows.into(), self.columns.into())
    }

    /// The number of cells.
    #[inline]
    pub fn length(self) -> usize {
        self.rows.max(self.columns).into()
    }

    /// The cells, from the start to the end.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (down, right) = (usize::from(self.rows > 1), usize::from(self.columns > 1));
        (0..self.length())
            .map(move |step| Cell::new(self.start.row() + step * down, self.start.column() + step * right))
    }

    /// Whether the ship covers the cell.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (cell.row().wrapping_sub(self.start.row()) < self.rows.into())
            & (cell.column().wrapping_sub(self.start.column()) < self.columns.into())
    }

    /// How many rows and how many columns apart the nearest cells of two places are: `(0, 0)` if they overlap.
    #[inline]
    pub fn distance(self, other: Self) -> (usize, usize) {
        let gap = |along: fn(Cell) -> usize| {
            along(self.start)
                .max(along(other.start))
                .saturating_sub(along(self.end()).min(along(other.end())))
        };
        (gap(Cell::row), gap(Cell::column))
    }

    /// Reads a place from the start of `text`, and returns what follows it.
    pub(crate) fn parse_prefix(text: &str) -> Result<(Self, &str), ParsePlaceError> {
        let syntax = || ParsePlaceError::Syntax(text.split_whitespace().next().unwrap_or("").to_owned());
        let (first, rest) = Cell::parse_prefix(text).ok_or_else(syntax)?;
        // Word processors and spreadsheets turn a hyphen into a longer dash.
        let (last, rest) = match rest.trim_start().strip_prefix(['-', '–', '—']) {
            Some(rest) => Cell::parse_prefix(rest.trim_start()).ok_or_else(syntax)?,
            None => (first, rest),
        };
        let (start, end) = (first.min(last), first.max(last));
        if start.row() == end.row() {
            Ok((Self::new(start, Axis::Horizontal, end.column() - start.column() + 1), rest))
        } else if start.column() == end.column() {
            Ok((Self::new(start, Axis::Vertical, end.row() - start.row() + 1), rest))
        } else {
            Err(ParsePlaceError::Crooked(first, last))
        }
    }
}

/// Text that is not a place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePlaceError {
    /// The text is neither one cell nor two joined by a dash.
    #[error("{0:?} is not a ship: write its two ends, such as A1-A5, or its one cell")]
    Syntax(String),
    /// The two ends share neither a row nor a column.
    #[error("{0}-{1} is neither horizontal nor vertical")]
    Crooked(Cell, Cell),
}

impl FromStr for Place {
    type Err = ParsePlaceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::parse_prefix(text.trim())? {
            (place, "") => Ok(place),
            _ => Err(ParsePlaceError::Syntax(text.to_owned())),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.start, f)?;
        if self.length() > 1 {
            f.write_str("-")?;
            fmt::Display::fmt(&self.end(), f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
