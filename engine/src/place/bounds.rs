use crate::Cell;

/// The smallest box round a ship, which is all that there is to a straight one.
/// It is not part of the supported interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(4))]
pub struct Bounds {
    pub start: Cell,
    pub rows: u8,
    pub columns: u8,
}

impl Bounds {
    /// Fills a buffer that is about to be written.
    pub(crate) const BLANK: Self = Self { start: Cell::new(0, 0), rows: 1, columns: 1 };

    #[inline(always)]
    pub(crate) fn from_halves([row, column]: [u8; 2], [rows, columns]: [u8; 2]) -> Self {
        Self { start: Cell::new(row.into(), column.into()), rows, columns }
    }

    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        (cell.row().wrapping_sub(self.start.row()) < self.rows.into())
            & (cell.column().wrapping_sub(self.start.column()) < self.columns.into())
    }
}
