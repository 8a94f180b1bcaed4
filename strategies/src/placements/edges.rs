use gunnery_engine::{Axis, PlaceSet, Rules};

use super::preference::{PartialFleet, Preference, build};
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
    fn liked<const W: usize>(_: &Rules, partial: &PartialFleet<W>, length: usize) -> PlaceSet<W> {
        let inland = |axis| partial.board.forward(axis) & partial.board.back(axis);
        let edge = partial.board - (inland(Axis::Horizontal) & inland(Axis::Vertical));
        PlaceSet::within(partial.room, length).through(edge, 1)
    }
}
