use gunnery_engine::{PlaceSet, Rules};

use super::preference::{PartialFleet, Preference, build};
use crate::{Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "clustered",
    about: "Each ship lies as close to an earlier one as the rules allow",
    options: Vec::new,
    build: build::<Clustered>,
};

struct Clustered;

impl Preference for Clustered {
    #[inline(always)]
    fn liked<const W: usize>(_: &Rules, partial: &PartialFleet<W>, length: usize) -> PlaceSet<W> {
        let taken = partial.board - partial.room;
        PlaceSet::within(partial.room, length).through(taken.neighbours(), 1)
    }
}
