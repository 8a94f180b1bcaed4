use std::rc::Rc;

use gunnery_engine::{Bitboard, Board, Cell, Rules, Shooter, Stream, View, gunner, with_width};

use super::{
    Textbook,
    hunt_target::{smart_targets, targets},
};
use crate::{BuildError, Options, Strategy};

pub(super) const ABOUT: &str = "Hunt-target that hunts on a checkerboard. smart=true also hunts on the lattice of the smallest ship afloat";

pub(super) fn build(options: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    let smart = options.get("smart")?.unwrap_or(false);
    Ok(Textbook::Parity { smart }.with_plain_form(move |rules| {
        with_width!(rules.board(), W => gunner(rules, Parity::<W> { smart, lattices: lattices(rules.board()) }))
    }))
}

#[derive(Clone)]
struct Parity<const W: usize> {
    smart: bool,
    lattices: Rc<[Bitboard<W>]>,
}

impl<const W: usize> Shooter<W> for Parity<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let cells = if self.smart {
            let smallest = view.afloat().map(|(kind, _)| kind.length()).min().unwrap_or(1);
            smart_targets(view).or(view.unknown() & self.lattices[smallest]).or(view.unknown())
        } else {
            targets(view).or(view.untried() & self.lattices[2])
        };
        stream.pick(cells.or(view.untried()))
    }
}

/// Whether a cell is on the diagonals, `length` apart, that every ship of that length must cross.
#[inline(always)]
pub(crate) fn on_lattice(cell: Cell, length: usize) -> bool {
    (cell.row() + cell.column()).is_multiple_of(length)
}

/// The lattice for each length.
fn lattices<const W: usize>(board: Board) -> Rc<[Bitboard<W>]> {
    (0..=Board::MAX_SIDE)
        .map(|length| board.cells().filter(|&cell| on_lattice(cell, length)).collect())
        .collect()
}
