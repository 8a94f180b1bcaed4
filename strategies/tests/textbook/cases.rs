//! What the property tests range over.

use gunnery_engine::{Answers, Board, Cell, Rules, Sampler, Touching, Turns, Wrecks};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

pub const NAMES: [&str; 7] = [
    "random",
    "hunt-target",
    "parity",
    "hunt-target:smart=true",
    "parity:smart=true",
    "density",
    "density:volley=top",
];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Any settings for lines on an oblong board. The ships may share a name, a length, both or neither.
pub fn roomy_rules() -> impl Strategy<Value = Rules> {
    rules_with(&["1", "2", "3", "4", "5"])
}

/// The same for ships of these shapes. Half have each house rule.
pub fn rules_with(shapes: &'static [&'static str]) -> impl Strategy<Value = Rules> {
    let settings = (select(Touching::ALL), select(Answers::ALL), select(Turns::ALL));
    let ships = prop::collection::vec((select(shapes), 0..2), 1..=6);
    let blocked = prop::option::of(prop::collection::vec((0..9usize, 0..13usize), 1..6));
    let house = (blocked, select(Wrecks::ALL), prop::option::of(1..=7usize), any::<[bool; 2]>());
    (1..=9usize, 1..=13usize, ships, settings, house).prop_filter_map(
        "too crowded",
        |(
            rows,
            columns,
            ships,
            (touching, answers, turns),
            (blocked, wrecks, salvo_size, [flips, equal_turns]),
        )| {
            let ships =
                ships.iter().map(|(shape, variant)| (format!("{shape}-{variant}"), shape.parse().unwrap()));
            let blocked =
                blocked.into_iter().flatten().map(|(row, column)| Cell::new(row % rows, column % columns));
            let builder =
                Rules::builder().board(Board::new(rows, columns).unwrap()).shapes(ships).blocked(blocked);
            let builder = builder
                .flips(flips)
                .equal_turns(equal_turns)
                .touching(touching)
                .answers(answers)
                .turns(turns);
            let builder = builder.wrecks(if answers == Answers::Hit { Wrecks::Hidden } else { wrecks });
            let rules = builder.salvo_size(salvo_size.filter(|_| turns == Turns::Salvo)).build().ok()?;
            let share = if touching == Touching::Any { 2 } else { 4 };
            (share * rules.ship_cells() <= rules.open_cells() && Sampler::new(&rules).is_ok())
                .then_some(rules)
        },
    )
}
