//! The head for each regime. `scripts/fit_admiral2.sh` writes the files.

use std::sync::LazyLock;

use gunnery_engine::Rules;

use crate::shooters::admiral::model::{Regime, head::Head};

/// In the order of the regimes.
const FILES: [&str; Regime::NAMES.len()] = [
    include_str!("classic.txt"),
    include_str!("touching.txt"),
    include_str!("apart.txt"),
    include_str!("crowded.txt"),
    include_str!("singles.txt"),
    include_str!("pairs.txt"),
    include_str!("classic-salvo.txt"),
    include_str!("salvo.txt"),
    include_str!("crowded-salvo.txt"),
];

pub(super) fn head_for(rules: &Rules) -> &'static Head {
    static HEADS: LazyLock<[Head; FILES.len()]> =
        LazyLock::new(|| FILES.map(|text| Head::parse(text).expect("the weights fit the terms")));
    &HEADS[Regime::of(rules) as usize]
}
