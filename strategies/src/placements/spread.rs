use gunnery_engine::{Place, Rules, Stream, Touching};

use super::yard::{Taste, Yard, draw};

pub(super) const ABOUT: &str = "Each ship keeps a quarter of the board's width from the others";

pub(super) struct Spread;

impl Taste for Spread {
    fn choose<const W: usize>(
        rules: &Rules,
        yard: &Yard<W>,
        length: usize,
        stream: &mut Stream,
    ) -> Option<Place> {
        let widest = (rules.board().rows().min(rules.board().columns()) / 4).max(1);
        (1..=widest).rev().find_map(|gap| {
            let near = (0..gap).fold(yard.ships, |near, _| near.berth(Touching::None));
            draw(length, yard.room - near, yard.board, stream)
        })
    }
}
