use gunnery_engine::{Axis, Bitboard, Cell, Rules, Shooter, Stream, View, gunner, with_width};

use crate::{BuildError, OptionSpec, Options, Strategy, built_in::BuiltIn, textbook::Textbook};

pub(super) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "hunt-target",
    about: "Beside a hit, or else anywhere. smart=true follows lines and stops at a sinking",
    options: || vec![OptionSpec::bool("smart", false, "Follow lines of hits, and stop at a sinking")],
    build,
};

fn build(options: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    let smart = options.value("smart")?;
    Ok(Strategy::textbook(
        Textbook::HuntTarget { smart },
        move |rules| with_width!(rules.board(), W => gunner::<W, _>(rules, HuntTarget { smart })),
    ))
}

#[derive(Clone)]
struct HuntTarget {
    smart: bool,
}

impl<const W: usize> Shooter<W> for HuntTarget {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let cells = self.choices(view, 1, stream);
        stream.pick(cells)
    }

    #[inline]
    fn choices(&mut self, view: &View<W>, _: usize, _: &mut Stream) -> Bitboard<W> {
        let cells = if self.smart {
            smart_targets(view).or(view.unknown())
        } else {
            targets(view).or(clear_of_wrecks(view))
        };
        cells.or(view.untried())
    }
}

/// The untried neighbours of every hit, sunk or not, but for those of a wreck that was shown.
pub(super) fn targets<const W: usize>(view: &View<W>) -> Bitboard<W> {
    (view.hits() - view.wrecks()).neighbours() & clear_of_wrecks(view)
}

/// The untried cells, less those of a wreck that sank by its head.
pub(super) fn clear_of_wrecks<const W: usize>(view: &View<W>) -> Bitboard<W> {
    view.untried() - view.wrecks()
}

/// The ends of a line of open hits, or else the neighbours of an open hit.
pub(super) fn smart_targets<const W: usize>(view: &View<W>) -> Bitboard<W> {
    let open = view.open_hits();
    let ends = |axis| (open & open.beside(axis)).beside(axis) & view.unknown();
    (ends(Axis::Horizontal) | ends(Axis::Vertical)).or(open.neighbours() & view.unknown())
}
