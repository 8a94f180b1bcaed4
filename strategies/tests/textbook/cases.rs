//! What the property tests range over.

use gunnery_engine::{Answers, Board, Rules, Sampler, Touching, Turns};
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

/// Any settings on an oblong board, with ships that may share a name, a length, both or neither.
pub fn roomy_rules() -> impl Strategy<Value = Rules> {
    let settings = (select(Touching::ALL), select(Answers::ALL), select(Turns::ALL));
    let ships = prop::collection::vec((1..=5usize, 0..2), 1..=6);
    (1..=9usize, 1..=13usize, ships, settings).prop_filter_map(
        "too crowded",
        |(rows, columns, ships, settings)| {
            let (touching, answers, turns) = settings;
            let ships = ships.iter().map(|&(length, variant)| (format!("{length}-{variant}"), length));
            let builder = Rules::builder().board(Board::new(rows, columns).unwrap()).ships(ships);
            let rules = builder.touching(touching).answers(answers).turns(turns).build().ok()?;
            let share = if touching == Touching::Any { 2 } else { 4 };
            (share * rules.ship_cells() <= rows * columns && Sampler::new(&rules).is_ok()).then_some(rules)
        },
    )
}
