use gunnery_engine::{Axis, Bitboard, Rules};

use super::preference::{PartialFleet, Places, Preference, build};
use crate::{Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "edges",
    about: "Each ship reaches the edge of the board",
    options: Vec::new,
    build: build::<Edges>,
};

struct Edges;

impl Preference for Edges {
    #[inline(always)]
    fn liked<const W: usize, P: Places<W>>(
        _: &Rules,
        partial: &PartialFleet<W>,
        within: impl Fn(Bitboard<W>) -> P,
    ) -> P {
        let inland = |axis| partial.board.forward(axis) & partial.board.back(axis);
        let edge = partial.board - (inland(Axis::Horizontal) & inland(Axis::Vertical));
        within(partial.room).meeting(edge)
    }
}
