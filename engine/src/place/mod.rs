mod bounds;
mod cells;
mod notation;

pub use bounds::Bounds;
use cells::Cells;
pub use notation::ParsePlaceError;

use crate::Cell;

/// The direction in which a straight ship lies.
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

/// The cells where one ship lies, and its head if it has one.
///
/// A *line* is a straight ship with no head, written as its two ends or its one cell.
/// Any other place is written as its cells joined by `/`, its head first.
///
/// ```
/// use gunnery_engine::{Axis, Cell, Place};
///
/// assert_eq!("c1-a1".parse(), Ok(Place::new(Cell::new(0, 0), Axis::Vertical, 3)));
/// assert_eq!("B2/A1/B1".parse::<Place>()?.to_string(), "A1/B1/B2");
/// # Ok::<(), gunnery_engine::ParsePlaceError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    bounds: Bounds,
    length: u8,
    /// One more than the head's bit in the pattern, or 0.
    head: u8,
    /// The cells within the bounds, a byte for each row. A line has no need of them, and has 0.
    pattern: u64,
}

impl Place {
    /// The most rows, and the most columns, of a place that is not a line.
    pub const MAX_SHAPE_SIDE: usize = 8;

    /// Fills a buffer that is about to be written.
    pub(crate) const BLANK: Self = Self { bounds: Bounds::BLANK, length: 1, head: 0, pattern: 0 };

    /// The line that runs right or down from `start`. A length of 0 is taken as 1.
    #[inline]
    pub fn new(start: Cell, axis: Axis, length: usize) -> Self {
        let length = length.clamp(1, u8::MAX.into()) as u8;
        let (rows, columns) = if axis == Axis::Horizontal { (1, length) } else { (length, 1) };
        Self { bounds: Bounds { start, rows, columns }, length, head: 0, pattern: 0 }
    }

    /// The line that fills a box one cell thick.
    #[inline(always)]
    pub(crate) fn line(bounds: Bounds) -> Self {
        Self { bounds, length: bounds.rows.max(bounds.columns), head: 0, pattern: 0 }
    }

    /// The place on these cells, with a head on one of them if that is given.
    ///
    /// It is `None` if there is no cell, one comes twice, the head is not among them,
    /// or they are neither a line nor within [`Place::MAX_SHAPE_SIDE`] rows and columns.
    pub fn from_cells(cells: &[Cell], head: Option<Cell>) -> Option<Self> {
        let span = |along: fn(Cell) -> usize| {
            let (least, most) =
                (cells.iter().copied().map(along).min()?, cells.iter().copied().map(along).max()?);
            Some((least, u8::try_from(most - least + 1).ok()?))
        };
        let ((top, rows), (left, columns)) = (span(Cell::row)?, span(Cell::column)?);
        let bounds = Bounds { start: Cell::new(top, left), rows, columns };
        let length = u8::try_from(cells.len()).ok()?;
        if (1..cells.len()).any(|index| cells[..index].contains(&cells[index])) {
            return None;
        }
        if head.is_none() && rows.min(columns) == 1 && rows.max(columns) == length {
            return Some(Self::line(bounds));
        }
        if usize::from(rows.max(columns)) > Self::MAX_SHAPE_SIDE
            || head.is_some_and(|head| !cells.contains(&head))
        {
            return None;
        }
        let bit = |cell: Cell| (cell.row() - top) * Self::MAX_SHAPE_SIDE + cell.column() - left;
        let pattern = cells.iter().fold(0, |pattern, &cell| pattern | 1 << bit(cell));
        Some(Self { bounds, length, head: head.map_or(0, |head| bit(head) as u8 + 1), pattern })
    }

    /// Whether it is straight and has no head.
    #[inline]
    pub fn is_line(self) -> bool {
        self.pattern == 0
    }

    /// The top left corner of the smallest box round it: for a line, its top or left end.
    #[inline]
    pub fn start(self) -> Cell {
        self.bounds.start
    }

    /// The bottom right corner of that box.
    #[inline]
    pub fn end(self) -> Cell {
        let (rows, columns) = self.extent();
        self.cell_at(rows - 1, columns - 1)
    }

    /// The direction of a line; a single cell counts as horizontal.
    #[inline]
    pub fn axis(self) -> Axis {
        if self.bounds.rows == 1 { Axis::Horizontal } else { Axis::Vertical }
    }

    /// How many rows its box has, and how many columns.
    #[inline]
    pub fn extent(self) -> (usize, usize) {
        (self.bounds.rows.into(), self.bounds.columns.into())
    }

    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        self.bounds
    }

    /// The number of cells.
    #[inline]
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// The cell where a hit sinks the ship, if it has a head.
    #[inline]
    pub fn head(self) -> Option<Cell> {
        self.head.checked_sub(1).map(|bit| self.cell_of_bit(bit.into()))
    }

    /// The cells, row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        Cells::new(self)
    }

    /// Visits how far each cell is from the start, in a grid with this many cells to a row.
    #[inline(always)]
    pub(crate) fn for_each_offset(self, stride: usize, mut visit: impl FnMut(usize)) {
        let step = if self.bounds.rows > 1 { stride } else { 1 };
        let (mut pattern, line) = (self.pattern, if self.is_line() { self.length() } else { 0 });
        for steps in 0..line {
            visit(steps * step);
        }
        while pattern != 0 {
            let bit = pattern.trailing_zeros() as usize;
            visit(bit / Self::MAX_SHAPE_SIDE * stride + bit % Self::MAX_SHAPE_SIDE);
            pattern &= pattern - 1;
        }
    }

    /// The cells, with the head first.
    pub fn cells_from_head(self) -> impl Iterator<Item = Cell> + Clone {
        self.head().into_iter().chain(self.cells().filter(move |&cell| Some(cell) != self.head()))
    }

    /// Whether the ship covers the cell.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        let start = self.start();
        let bit = || (cell.row() - start.row()) * Self::MAX_SHAPE_SIDE + cell.column() - start.column();
        self.bounds.contains(cell) && (self.is_line() || self.pattern >> bit() & 1 == 1)
    }

    /// Whether the ship cannot sink without a hit on this cell: its head, or any cell if it has none.
    #[inline]
    pub fn is_vital(self, cell: Cell) -> bool {
        self.head().map_or_else(|| self.contains(cell), |head| head == cell)
    }

    /// How many rows and how many columns apart the boxes round two places are: `(0, 0)` if the boxes overlap.
    #[inline]
    pub fn distance(self, other: Self) -> (usize, usize) {
        let gap = |along: fn(Cell) -> usize| {
            along(self.start())
                .max(along(other.start()))
                .saturating_sub(along(self.end()).min(along(other.end())))
        };
        (gap(Cell::row), gap(Cell::column))
    }

    /// The same cells and head, slid so that the box begins at `start`.
    #[inline]
    pub fn at(self, start: Cell) -> Self {
        Self { bounds: Bounds { start, ..self.bounds }, ..self }
    }

    /// The same cells, without a head.
    pub fn headless(self) -> Self {
        self.head().map_or(self, |_| self.rebuilt(|cell| cell, None))
    }

    /// Its image when the board is turned or flipped.
    pub fn moved(self, to: impl Fn(Cell) -> Cell) -> Self {
        if self.is_line() {
            let (one, other) = (to(self.start()), to(self.end()));
            let axis = if one.row() == other.row() { Axis::Horizontal } else { Axis::Vertical };
            return Self::new(one.min(other), axis, self.length());
        }
        self.rebuilt(&to, self.head().map(&to))
    }

    fn rebuilt(self, to: impl Fn(Cell) -> Cell, head: Option<Cell>) -> Self {
        Self::from_cells(&self.cells().map(to).collect::<Vec<_>>(), head).expect("a move keeps a ship's size")
    }

    #[inline]
    fn cell_at(self, down: usize, right: usize) -> Cell {
        Cell::new(self.start().row() + down, self.start().column() + right)
    }

    #[inline]
    fn cell_of_bit(self, bit: usize) -> Cell {
        self.cell_at(bit / Self::MAX_SHAPE_SIDE, bit % Self::MAX_SHAPE_SIDE)
    }
}
