//! The cells that some ships take, as a heatmap counts them.

use crate::{Bitboard, Board, Place};

/// A heatmap has a plane of counts for each of these sets, or only for the first if no ship has a head.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footing<const W: usize> {
    pub(crate) cells: Bitboard<W>,
    /// The cells of ships with heads, but for those heads. A hit there does no harm.
    pub(crate) bodies: Bitboard<W>,
    pub(crate) heads: Bitboard<W>,
}

/// The position of each plane, in boards from the start of the counts.
#[derive(Clone, Copy)]
pub(crate) enum Plane {
    Cells,
    Bodies,
    Heads,
}

/// The counts that a heatmap has.
pub(crate) fn heatmap_size(board: Board, has_heads: bool) -> usize {
    board.area() * if has_heads { Plane::Heads as usize + 1 } else { 1 }
}

impl<const W: usize> Footing<W> {
    /// Adds a ship, whose cells the caller has at hand.
    #[inline]
    pub(crate) fn with(mut self, place: Place, cells: Bitboard<W>) -> Self {
        self.cells |= cells;
        if let Some(head) = place.head() {
            self.bodies |= cells - head.into();
            self.heads |= head.into();
        }
        self
    }

    /// Visits the index of each count that these ships add to.
    #[inline]
    pub(crate) fn for_each_index(self, board: Board, mut visit: impl FnMut(usize)) {
        self.cells.into_iter().for_each(|cell| visit(board.index(cell)));
        if !self.heads.is_empty() {
            for (plane, cells) in [(Plane::Bodies, self.bodies), (Plane::Heads, self.heads)] {
                cells.into_iter().for_each(|cell| visit(plane as usize * board.area() + board.index(cell)));
            }
        }
    }
}
