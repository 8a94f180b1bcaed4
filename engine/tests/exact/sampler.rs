use std::collections::HashMap;

use gunnery_engine::{
    Fleet, History, Keys, Limits, PackedFleets, Posterior, Purpose, Rules, SampleError, Sampler, Stream,
    Touching,
};
use proptest::prelude::*;

use crate::listing::{all_fleets, config, covers, rules, small_rules};

/// A game that is drawn from the table, where the rules are crowded enough to have one.
const LATE: u64 = 1 << 40;

/// The fleets of consecutive games, each checked to be legal.
fn draws(rules: &Rules, first: u64) -> impl Iterator<Item = Fleet> {
    let sampler = Sampler::new(rules).unwrap();
    (first..).zip(Keys::new(1, Purpose::Fleet(0), first)).map(move |(game, key)| {
        Fleet::new(sampler.sample(game, &mut Stream::new(key)).places(), rules).unwrap()
    })
}

fn assert_follows_heatmap(rules: &Rules, first: u64, games: usize) {
    let posterior = Posterior::exact(rules, &History::default(), &Limits::default()).unwrap();
    let fleets: Vec<_> = draws(rules, first).take(games).collect();
    for cell in rules.board().cells() {
        let chance = posterior.probability(cell);
        let seen = fleets.iter().filter(|fleet| covers(fleet, cell)).count() as f64;
        let errors = (seen - chance * games as f64) / (chance * (1.0 - chance) * games as f64).sqrt();
        assert!(errors.abs() < 4.5, "{cell} is {errors} standard errors out");
    }
}

#[test]
fn crowded_fleets_pass_a_chi_square_test_against_a_listing() {
    // Distinct names make each order of the like ships a fleet of its own.
    let ships = [("a", 3), ("b", 2), ("c", 2), ("d", 2), ("e", 1)];
    let rules = rules("4x5", &[1], Touching::None).to_builder().ships(ships).build().unwrap();
    let mut seen: HashMap<_, _> = all_fleets(&rules).into_iter().map(|fleet| (fleet, 0.0)).collect();
    let fleets = seen.len();
    draws(&rules, LATE).take(200 * fleets).for_each(|fleet| *seen.get_mut(&fleet).unwrap() += 1.0);
    let chi_square: f64 = seen.values().map(|seen: &f64| (seen - 200.0).powi(2) / 200.0).sum();
    let freedom = (fleets - 1) as f64;
    assert!((chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(), "{chi_square} on {freedom}");
}

#[test]
fn fleets_drawn_together_are_those_drawn_alone() {
    // One draw drops most of these fleets. The longer ones take several, and the third has many unfair draws.
    let fleets: [(_, &[_]); 7] = [
        ("10x10", &[5, 4, 3, 3, 2]),
        ("26x26", &[2; 14]),
        ("11x11", &[1; 8]),
        ("3x17", &[9, 3, 2, 1]),
        ("26x2", &[13, 2, 1]),
        ("1x9", &[3, 2]),
        ("1x1", &[1]),
    ];
    let touchings = [Touching::Any, Touching::Corners, Touching::None];
    let all =
        fleets.into_iter().flat_map(|(board, ships)| touchings.map(|touching| rules(board, ships, touching)));
    for rules in all.chain([rules("26x26", &[2; 20], Touching::Corners)]) {
        let keys: Vec<_> = Keys::new(1, Purpose::Fleet(0), 0).take(2000).collect();
        let mut fleets = PackedFleets::new(&rules);
        assert!(Sampler::new(&rules).unwrap().sample_many(&keys, &mut fleets));
        assert!(
            fleets.iter().eq(draws(&rules, 0).take(keys.len())),
            "{} {}",
            rules.board(),
            rules.touching()
        );
    }
}

#[test]
fn ships_laid_in_sequence_are_legal_and_the_same_together_as_alone() {
    // On the second board the first ship often leaves no room for the others.
    for rules in [Rules::classic(), rules("1x8", &[2, 2, 2], Touching::None)] {
        let sampler = Sampler::new(&rules).unwrap().in_sequence();
        let (keys, mut fleets) = (Keys::new(1, Purpose::Fleet(0), 0).take(300), PackedFleets::new(&rules));
        assert!(sampler.sample_many(&keys.clone().collect::<Vec<_>>(), &mut fleets));
        assert!(fleets.iter().eq(keys.map(|key| sampler.sample(0, &mut Stream::new(key)))));
        assert!(fleets.iter().all(|fleet| Fleet::new(fleet.places(), &rules).is_ok()));
    }
}

#[test]
fn fleets_that_take_several_draws_follow_the_heatmap() {
    assert_follows_heatmap(&rules("5x12", &[3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1], Touching::Any), 0, 20_000);
}

#[test]
fn early_and_late_games_both_follow_the_heatmap() {
    let rules = rules("7x8", &[4, 3, 3, 2, 2, 1, 1], Touching::None);
    assert_follows_heatmap(&rules, 0, 5_000);
    assert_follows_heatmap(&rules, LATE, 20_000);
}

#[test]
#[ignore = "slow"]
fn russian_and_german_fleets_follow_their_heatmaps() {
    for preset in ["russian", "german"] {
        assert_follows_heatmap(&Rules::preset(preset).unwrap(), 0, 500_000);
    }
}

#[test]
fn a_game_does_not_depend_on_the_games_drawn_before_it() {
    let rules = rules("7x7", &[4, 3, 3, 2, 2, 2, 1, 1], Touching::None);
    let run: Vec<_> = draws(&rules, 0).take(3_000).collect();
    for game in [0, 1, 100, 2_999] {
        assert_eq!(draws(&rules, game as u64).next().as_ref(), Some(&run[game]));
    }
}

#[test]
fn fleets_that_fit_by_count_but_not_by_shape_are_proven_impossible() {
    for (board, lengths, touching) in [
        ("6x6", &[4; 9][..], Touching::Any),
        ("10x10", &[4; 25], Touching::Any),
        ("26x26", &[26; 14], Touching::Corners),
        ("10x10", &[1; 26], Touching::None),
        ("20x20", &[9; 23], Touching::None),
        ("1x5", &[3, 2], Touching::None),
    ] {
        assert_eq!(
            Sampler::new(&rules(board, lengths, touching)).err(),
            Some(SampleError::Impossible),
            "{board}"
        );
    }
}

#[test]
fn fleets_that_fit_in_a_handful_of_ways_are_drawn() {
    for (board, lengths, touching) in [
        ("26x26", &[26; 26][..], Touching::Any),
        ("10x10", &[5; 20], Touching::Any),
        ("8x8", &[2; 32], Touching::Any),
        ("9x9", &[1; 25], Touching::None),
        ("25x25", &[25; 13], Touching::None),
        ("1x26", &[8, 7, 6, 5], Touching::Any),
        ("1x1", &[1], Touching::None),
    ] {
        let rules = rules(board, lengths, touching);
        for first in [0, LATE] {
            assert_eq!(draws(&rules, first).next().unwrap().places().len(), lengths.len());
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_board_too_wide_for_a_table_and_too_full_for_rejection_is_drawn_evenly() {
    let fleets: Vec<_> = draws(&rules("17x17", &[2; 32], Touching::None), 0).take(2_000).collect();
    // The seam between the strips runs down the board, and must leave no mark.
    let cells = || fleets.iter().flat_map(Fleet::places).flat_map(|place| place.cells());
    for line in 0..17 {
        let in_row = cells().filter(|cell| cell.row() == line).count() as f64;
        let in_column = cells().filter(|cell| cell.column() == line).count() as f64;
        assert!((in_row - in_column).abs() < 4.5 * (2.0 * (in_row + in_column)).sqrt(), "line {line}");
    }
}

#[test]
fn ships_are_laid_in_sequence_without_a_uniform_method() {
    let rules = rules("26x26", &(0..32).map(|ship| 3 + ship % 6).collect::<Vec<_>>(), Touching::None);
    assert_eq!(Sampler::new(&rules).err(), Some(SampleError::OnlyInSequence));
    let sampler = Sampler::fallback(&rules).unwrap().in_sequence();
    for (game, key) in (0..20).zip(Keys::new(1, Purpose::Fleet(0), 0)) {
        Fleet::new(sampler.sample(game, &mut Stream::new(key)).places(), &rules).unwrap();
    }
}

#[test]
fn a_search_that_gives_up_does_not_claim_a_proof() {
    let lengths: Vec<_> = (0..32).map(|ship| 6 + ship % 5).collect();
    let error = Sampler::new(&rules("16x16", &lengths, Touching::Any)).err().unwrap();
    assert!(error.to_string().contains("gave up"), "{error}");
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_sampler_is_refused_exactly_when_no_fleet_exists(rules in small_rules(16, 5)) {
        let expected = all_fleets(&rules).is_empty().then_some(SampleError::Impossible);
        prop_assert_eq!(Sampler::new(&rules).err(), expected);
    }
}
