use gunnery_engine::{PlaceSet, Rules, Touching};

use super::preference::{PartialFleet, Preference, build};
use crate::{Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "spread",
    about: "Each ship keeps a quarter of the board's width from the others",
    options: Vec::new,
    build: build::<Spread>,
};

struct Spread;

impl Preference for Spread {
    #[inline(always)]
    fn liked<const W: usize>(rules: &Rules, partial: &PartialFleet<W>, length: usize) -> PlaceSet<W> {
        let mut gap = (rules.board().rows().min(rules.board().columns()) / 4).max(1);
        loop {
            let mut near = partial.ships;
            for _ in 0..gap {
                near = near.berth(Touching::None);
            }
            let places = PlaceSet::within(partial.room - near, length);
            if !places.is_empty() || gap == 1 {
                return places;
            }
            gap -= 1;
        }
    }
}
