//! Counts computed by other programs: Broadside, Mayflower, visnup/battleship and an independent sweep.

use gunnery_engine::{History, Limits, Posterior, Rules, Touching};

use crate::listing::rules;

fn empty(rules: &Rules) -> Posterior {
    Posterior::exact(rules, &History::default(), &Limits::default()).unwrap()
}

fn fleets(rules: &Rules) -> u128 {
    empty(rules).fleets().unwrap().to_u128().unwrap()
}

#[test]
fn the_empty_classic_board_has_its_published_heatmap() {
    let posterior = empty(&Rules::classic());
    assert_eq!(posterior.fleets(), Some(30_093_975_536.into()));
    assert_eq!(posterior.covering("A1".parse().unwrap()), Some(2_407_483_864.into()));
    assert_eq!(posterior.covering("E5".parse().unwrap()), Some(6_428_054_040.into()));
}

#[test]
fn small_fleets_have_their_known_counts() {
    for (board, lengths, touching, count) in [
        ("10x10", &[5, 4, 3, 3, 2][..], Touching::Any, 15_046_987_768),
        ("4x4", &[3, 2], Touching::Any, 264),
        ("5x5", &[3, 2, 2], Touching::Any, 12_798),
        ("5x5", &[5, 4, 3, 3, 2], Touching::Any, 40_424),
        ("6x6", &[5, 4, 3, 3, 2], Touching::Any, 3_343_568),
        ("7x7", &[4, 3, 3, 2], Touching::Corners, 662_740),
    ] {
        assert_eq!(fleets(&rules(board, lengths, touching)), count, "{board} {lengths:?}");
    }
}

#[test]
fn classic_has_its_published_counts_when_ships_may_not_touch() {
    let apart = |touching| fleets(&Rules::classic().to_builder().touching(touching).build().unwrap());
    assert_eq!((apart(Touching::Corners), apart(Touching::None)), (5_797_542_752, 3_851_502_784));
}

#[test]
fn paper_has_its_known_count() {
    assert_eq!(fleets(&Rules::preset("paper").unwrap()), 888_241_100_352);
}
