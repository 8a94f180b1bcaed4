use gunnery_engine::{Place, Rules, Stream};

use super::yard::{Taste, Yard, draw};

pub(super) const ABOUT: &str = "Each ship lies as close to an earlier one as the rules allow";

pub(super) struct Clustered;

impl Taste for Clustered {
    fn choose<const W: usize>(
        _: &Rules,
        yard: &Yard<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place> {
        let taken = yard.board - yard.room;
        draw(length, yard.room, taken.neighbours(), stream)
    }
}
