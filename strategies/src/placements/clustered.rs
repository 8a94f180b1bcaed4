use gunnery_engine::{Bitboard, Rules};

use super::preference::{PartialFleet, Places, Preference, build};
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
    fn liked<const W: usize, P: Places<W>>(
        rules: &Rules,
        partial: &PartialFleet<W>,
        within: impl Fn(Bitboard<W>) -> P,
    ) -> P {
        let taken = partial.ships.berth(rules.touching()) & partial.board;
        within(partial.room).meeting(taken.neighbours())
    }
}
