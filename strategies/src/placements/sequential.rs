use gunnery_engine::{Place, Rules, Stream};

use super::yard::{Taste, Yard, draw};

pub(super) const ABOUT: &str =
    "One ship after another, each anywhere that is left, as most other programs do";

pub(super) struct Sequential;

impl Taste for Sequential {
    fn choose<const W: usize>(
        _: &Rules,
        yard: &Yard<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place> {
        draw(length, yard.room, yard.board, stream)
    }
}
