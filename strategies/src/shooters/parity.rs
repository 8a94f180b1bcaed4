use std::rc::Rc;

use gunnery_engine::{Bitboard, Board, Cell, Rules, Shooter, Stream, View, gunner, with_width};

use super::hunt_target::{clear_of_wrecks, smart_targets, targets};
use crate::{
    BuildError, OptionSpec, Options, Strategy,
    built_in::BuiltIn,
    textbook::{Textbook, lattice_spacing, on_lattice},
};

pub(super) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "parity",
    about: "Hunt-target that hunts on a checkerboard. smart=true also hunts on the lattice of the smallest ship afloat",
    options: || {
        vec![OptionSpec::bool("smart", false, "Follow lines, and hunt on the smallest ship's lattice")]
    },
    build,
};

fn build(options: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    let smart = options.value("smart")?;
    Ok(Strategy::textbook(
        Textbook::Parity { smart },
        move |rules| with_width!(rules.board(), W => gunner(rules, Parity::<W>::new(rules, smart))),
    ))
}

#[derive(Clone)]
struct Parity<const W: usize> {
    smart: bool,
    lattices: Rc<[Bitboard<W>]>,
    /// For each kind, the sparsest of those that it must cross.
    spacings: Rc<[usize]>,
}

impl<const W: usize> Parity<W> {
    fn new(rules: &Rules, smart: bool) -> Self {
        let spacings = rules.kinds().iter().map(|&kind| lattice_spacing(rules.forms(kind))).collect();
        Self { smart, lattices: lattices(rules.board()), spacings }
    }
}

impl<const W: usize> Shooter<W> for Parity<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let cells = self.choices(view, 1, stream);
        stream.pick(cells)
    }

    #[inline]
    fn choices(&mut self, view: &View<W>, _: usize, _: &mut Stream) -> Bitboard<W> {
        let cells = if self.smart {
            let smallest = view.afloat().map(|(kind, _)| self.spacings[kind.index()]).min().unwrap_or(1);
            smart_targets(view).or(view.unknown() & self.lattices[smallest]).or(view.unknown())
        } else {
            targets(view).or(clear_of_wrecks(view) & self.lattices[2]).or(clear_of_wrecks(view))
        };
        cells.or(view.untried())
    }
}

/// The lattice for each length.
fn lattices<const W: usize>(board: Board) -> Rc<[Bitboard<W>]> {
    (0..=Board::MAX_SIDE)
        .map(|length| board.cells().filter(|&cell| on_lattice(cell, length)).collect())
        .collect()
}
