use gunnery_engine::{Bitboard, Cell, Rules, Shooter, Stream, View, gunner, with_width};

use crate::{BuildError, Options, Strategy, built_in::BuiltIn, textbook::Textbook};

pub(super) const ENTRY: BuiltIn<Strategy> =
    BuiltIn { name: "random", about: "Any untried cell", options: Vec::new, build };

fn build(_: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    Ok(Strategy::textbook(
        Textbook::Random,
        |rules| with_width!(rules.board(), W => gunner::<W, _>(rules, Random)),
    ))
}

#[derive(Clone)]
struct Random;

impl<const W: usize> Shooter<W> for Random {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        stream.pick(view.untried())
    }

    fn choices(&mut self, view: &View<W>, _: usize, _: &mut Stream) -> Bitboard<W> {
        view.untried()
    }
}
