use gunnery_engine::{Place, Rules, Stream, Touching};

use super::preference::{PartialFleet, Preference, build, draw};
use crate::{Placement, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Placement> = BuiltIn {
    name: "spread",
    about: "Each ship keeps a quarter of the board's width from the others",
    options: Vec::new,
    build: build::<Spread>,
};

struct Spread;

impl Preference for Spread {
    fn choose<const W: usize>(
        rules: &Rules,
        partial: &PartialFleet<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place> {
        let widest = (rules.board().rows().min(rules.board().columns()) / 4).max(1);
        (1..=widest).rev().find_map(|gap| {
            let near = (0..gap).fold(partial.ships, |near, _| near.berth(Touching::None));
            draw(length, partial.room - near, partial.board, stream)
        })
    }
}
