use gunnery_engine::{Axis, Place, Rules, Stream};

use super::yard::{Taste, Yard, draw};

pub(super) const ABOUT: &str = "Each ship reaches the edge of the board";

pub(super) struct Edges;

impl Taste for Edges {
    fn choose<const W: usize>(
        _: &Rules,
        yard: &Yard<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place> {
        let inland = |axis| yard.board.forward(axis) & yard.board.back(axis);
        let edge = yard.board - (inland(Axis::Horizontal) & inland(Axis::Vertical));
        draw(length, yard.room, edge, stream)
    }
}
