use gunnery_engine::{Place, Rules, Stream};

use super::preference::{PartialFleet, Preference, build, draw};
use crate::{Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "clustered",
    about: "Each ship lies as close to an earlier one as the rules allow",
    options: Vec::new,
    build: build::<Clustered>,
};

struct Clustered;

impl Preference for Clustered {
    fn choose<const W: usize>(
        _: &Rules,
        partial: &PartialFleet<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place> {
        let taken = partial.board - partial.room;
        draw(length, partial.room, taken.neighbours(), stream)
    }
}
