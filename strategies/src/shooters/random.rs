use gunnery_engine::{Cell, Rules, Shooter, Stream, View, gunner, with_width};

use super::Textbook;
use crate::{BuildError, Options, Strategy};

pub(super) const ABOUT: &str = "Any untried cell";

pub(super) fn build(_: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    Ok(Textbook::Random
        .with_plain_form(|rules| with_width!(rules.board(), W => gunner::<W, _>(rules, Random))))
}

#[derive(Clone)]
struct Random;

impl<const W: usize> Shooter<W> for Random {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        stream.pick(view.untried())
    }
}
