//! Moving a set of cells across the board, and the sets that are made so.

use std::array;

use super::{Bitboard, SMALL};
use crate::{Axis, Cell, Place, Touching};

impl<const W: usize> Bitboard<W> {
    /// Every cell moved one step right or down.
    #[inline]
    pub fn forward(self, axis: Axis) -> Self {
        self.shifted_forward(axis) & Self::GRID
    }

    /// Every cell moved one step left or up.
    #[inline]
    pub fn back(self, axis: Axis) -> Self {
        self.shifted_back(axis) & Self::GRID
    }

    /// [`Self::forward`], for a caller that itself keeps cells out of the spare column.
    #[inline]
    pub(crate) fn shifted_forward(self, axis: Axis) -> Self {
        let step = Self::step(axis);
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> (64 - step) };
        Self(array::from_fn(|word| self.0[word] << step | carry(word)))
    }

    /// [`Self::back`], for a caller that itself keeps cells out of the spare column.
    #[inline]
    pub(crate) fn shifted_back(self, axis: Axis) -> Self {
        let step = Self::step(axis);
        let carry = |word: usize| if word + 1 == W { 0 } else { self.0[word + 1] << (64 - step) };
        Self(array::from_fn(|word| self.0[word] >> step | carry(word)))
    }

    /// The bits from the corner to a cell.
    #[inline(always)]
    pub(crate) const fn offset(cell: Cell) -> usize {
        cell.row() * Self::STRIDE + cell.column()
    }

    /// Every cell moved down and right by an [offset](Self::offset). The caller sees that none wraps.
    #[inline(always)]
    pub(crate) fn slid_forward(self, bits: usize) -> Self {
        if W == SMALL {
            return Self::from_u128(self.low_u128().wrapping_shl(bits as u32));
        }
        let from = |word: usize| self.0.get(word.wrapping_sub(bits / 64)).map_or(0, |&word| u128::from(word));
        Self(array::from_fn(|word| {
            ((from(word) << 64 | from(word.wrapping_sub(1))) << (bits % 64) >> 64) as u64
        }))
    }

    /// The same up and left. Cells may wrap to the end of the row above.
    #[inline(always)]
    pub(crate) fn slid_back(self, bits: usize) -> Self {
        if W == SMALL {
            return Self::from_u128(self.low_u128().wrapping_shr(bits as u32));
        }
        let from = |word: usize| self.0.get(word + bits / 64).map_or(0, |&word| u128::from(word));
        Self(array::from_fn(|word| ((from(word + 1) << 64 | from(word)) >> (bits % 64)) as u64))
    }

    #[inline(always)]
    fn low_u128(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    #[inline(always)]
    fn from_u128(bits: u128) -> Self {
        Self(array::from_fn(|word| (bits >> (64 * (word % 2))) as u64))
    }

    /// The cells from which a box of so many columns does not wrap round the edge.
    #[inline]
    pub(crate) fn clear_of_edge(columns: usize) -> Self {
        let masks = &const {
            let (mut masks, mut columns) = ([Self::EMPTY; Place::MAX_SHAPE_SIDE + 1], 1);
            while columns < masks.len() {
                masks[columns] = Self::rectangle(Self::ROWS, Self::STRIDE - columns);
                columns += 1;
            }
            masks
        };
        masks[columns]
    }

    /// The cells one step from the set along an axis, either way.
    #[inline]
    pub fn beside(self, axis: Axis) -> Self {
        self.forward(axis) | self.back(axis)
    }

    /// The cells that share an edge with a cell of the set.
    #[inline]
    pub fn neighbours(self) -> Self {
        self.beside(Axis::Horizontal) | self.beside(Axis::Vertical)
    }

    /// The cells that share just a corner with a cell of the set.
    #[inline]
    pub fn diagonals(self) -> Self {
        self.beside(Axis::Horizontal).beside(Axis::Vertical)
    }

    /// The cells that no other ship may use if ships lie on this set: the set, and what the rule keeps clear.
    #[inline]
    pub fn berth(self, touching: Touching) -> Self {
        match touching {
            Touching::Any => self,
            Touching::Corners => self | self.neighbours(),
            Touching::None => {
                let wide = self | self.beside(Axis::Horizontal);
                wide | wide.beside(Axis::Vertical)
            }
        }
    }

    /// The cells where a ship of this length can start and lie wholly inside the set.
    #[inline]
    pub fn starts(self, length: usize, axis: Axis) -> Self {
        (1..length).fold(self, |starts, _| self & starts.back(axis))
    }

    /// The cells where a ship of this length can start and cover a cell of the set.
    #[inline]
    pub fn reaching(self, length: usize, axis: Axis) -> Self {
        (1..length).fold(self, |starts, _| self | starts.back(axis))
    }

    /// The cells covered by ships of this length that start on the set.
    #[inline]
    pub fn covered(self, length: usize, axis: Axis) -> Self {
        (1..length).fold(self, |cells, _| self | cells.forward(axis))
    }

    #[inline]
    const fn step(axis: Axis) -> usize {
        match axis {
            Axis::Horizontal => 1,
            Axis::Vertical => Self::STRIDE,
        }
    }
}
