use gunnery_engine::{Axis, Place, Rules, Stream};

use super::preference::{PartialFleet, Preference, build, draw};
use crate::{Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "edges",
    about: "Each ship reaches the edge of the board",
    options: Vec::new,
    build: build::<Edges>,
};

struct Edges;

impl Preference for Edges {
    fn choose<const W: usize>(
        _: &Rules,
        partial: &PartialFleet<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place> {
        let inland = |axis| partial.board.forward(axis) & partial.board.back(axis);
        let edge = partial.board - (inland(Axis::Horizontal) & inland(Axis::Vertical));
        draw(length, partial.room, edge, stream)
    }
}
