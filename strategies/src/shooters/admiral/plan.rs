//! What both admirals do with a plan for the last ship.

use gunnery_engine::{Bitboard, Cell, Stream, View};

/// Where the next shot goes.
pub(super) enum Aim<const W: usize> {
    /// The plan leaves no choice, and so takes no draw.
    Planned(Cell),
    Among(Bitboard<W>),
}

impl<const W: usize> Aim<W> {
    pub(super) fn pick(self, stream: &mut Stream) -> Cell {
        match self {
            Self::Planned(cell) => cell,
            Self::Among(cells) => stream.pick(cells),
        }
    }

    pub(super) fn cells(self) -> Bitboard<W> {
        match self {
            Self::Planned(cell) => cell.into(),
            Self::Among(cells) => cells,
        }
    }
}

/// Empties a plan whose latest shot was not fired, and says whether it did.
///
/// The rest of it would take no account of the shot that was, and a new plan for each position costs many shots' time.
pub(super) fn drop_if_ignored<const W: usize>(plan: &mut Vec<Cell>, view: &View<W>) -> bool {
    let is_ignored = plan.last().is_some_and(|&cell| view.untried().contains(cell));
    if is_ignored {
        plan.clear();
    }
    is_ignored
}
