use gunnery_engine::{Bitboard, Rules, Touching};

use super::preference::{PartialFleet, Places, Preference, build};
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
    fn liked<const W: usize, P: Places<W>>(
        rules: &Rules,
        partial: &PartialFleet<W>,
        within: impl Fn(Bitboard<W>) -> P,
    ) -> P {
        let mut gap = (rules.board().rows().min(rules.board().columns()) / 4).max(1);
        loop {
            let mut near = partial.ships;
            for _ in 0..gap {
                near = near.berth(Touching::None);
            }
            let places = within(partial.room - near);
            if !places.is_empty() || gap == 1 {
                return places;
            }
            gap -= 1;
        }
    }
}
