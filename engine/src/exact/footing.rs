//! The cells that some ships take, as a heatmap counts them.

use crate::{Bitboard, Board, Place};

/// Two sets tell the four kinds of cell apart, which keeps an explanation small enough to copy in registers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footing<const W: usize> {
    vital: Bitboard<W>,
    /// The cells of ships with heads.
    headed: Bitboard<W>,
}

/// A heatmap has these planes of counts in turn, or only the first if no ship has a head.
#[derive(Clone, Copy)]
pub(crate) enum Plane {
    Cells,
    /// The cells of ships with heads, but for those heads. A hit there does no harm.
    Bodies,
    Heads,
}

/// The counts that a heatmap has.
pub(crate) fn heatmap_size(board: Board, has_heads: bool) -> usize {
    board.area() * if has_heads { Plane::Heads as usize + 1 } else { 1 }
}

/// Leaves a heatmap's planes of cells and of heads.
pub(crate) fn drop_bodies(heatmap: &mut Vec<f64>, area: usize) {
    if heatmap.len() > area {
        heatmap.drain(area..Plane::Heads as usize * area);
    }
}

impl<const W: usize> Footing<W> {
    /// Adds a ship, whose cells the caller has at hand.
    #[inline]
    pub(crate) fn with(mut self, place: Place, cells: Bitboard<W>) -> Self {
        match place.head() {
            None => self.vital |= cells,
            Some(head) => (self.vital, self.headed) = (self.vital | head.into(), self.headed | cells),
        }
        self
    }

    #[inline]
    pub(crate) fn cells(self) -> Bitboard<W> {
        self.vital | self.headed
    }

    /// Whether these hits sink all the ships.
    pub(crate) fn is_sunk_by(self, hits: Bitboard<W>) -> bool {
        (self.vital - hits).is_empty()
    }

    /// Visits the index of each count that these ships add to.
    #[inline]
    pub(crate) fn for_each_index(self, board: Board, mut visit: impl FnMut(usize)) {
        self.cells().into_iter().for_each(|cell| visit(board.index(cell)));
        for cell in self.headed {
            let plane = if self.vital.contains(cell) { Plane::Heads } else { Plane::Bodies };
            visit(plane as usize * board.area() + board.index(cell));
        }
    }
}
