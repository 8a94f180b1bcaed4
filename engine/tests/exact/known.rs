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

/// These were counted place by place, which takes seconds.
#[test]
fn five_ships_on_the_largest_board_do_not_overflow() {
    let posterior = empty(&Rules::classic().to_builder().board("26x26".parse().unwrap()).build().unwrap());
    assert_eq!(posterior.fleets(), Some(2_433_727_993_286_544.into()));
    assert_eq!(posterior.covering("A1".parse().unwrap()), Some(20_463_058_841_192.into()));
    assert_eq!(posterior.covering("M13".parse().unwrap()), Some(68_085_181_226_192.into()));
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
        ("18x18", &[5, 4, 3, 3, 2], Touching::Corners, 13_493_431_658_456),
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
fn shapes_and_blocked_cells_have_their_known_counts() {
    let shaped = |board: &str, ships: &str| {
        let ships = ships.split(',').map(|ship| (ship, ship.parse().unwrap()));
        Rules::builder().board(board.parse().unwrap()).shapes(ships)
    };
    let planes = |board: &str| Rules::preset("planes").unwrap().to_builder().board(board.parse().unwrap());
    let islands = ["A1", "C3", "C4", "F5"].map(|cell| cell.parse().unwrap());
    for (rules, count) in [
        (planes("10x10"), 66_816),
        (planes("9x9"), 8_744),
        (planes("8x8"), 328),
        (shaped("6x6", "X./X./XX,3,2"), 114_600),
        (shaped("6x6", "X./X./XX,3,2").flips(true), 229_200),
        (shaped("6x6", "3x2,2x2,2").blocked(islands), 4_784),
        (shaped("7x7", ".X./X.X,.X./X.X,2").touching(Touching::None), 82_108),
        (shaped("5x9", "3x2,3,3,3,2,2,2,2,2"), 93_072_764_854),
    ] {
        assert_eq!(fleets(&rules.build().unwrap()), count);
    }
}

#[test]
fn paper_has_its_known_count() {
    assert_eq!(fleets(&Rules::preset("paper").unwrap()), 888_241_100_352);
}

#[test]
fn russian_has_its_known_count() {
    assert_eq!(fleets(&Rules::preset("russian").unwrap()), 1_855_545_978_831_780);
}

#[test]
fn german_has_its_known_count() {
    assert_eq!(fleets(&Rules::preset("german").unwrap()), 26_509_655_816_984);
}

#[test]
fn counts_wider_than_64_and_128_bits_are_exact() {
    // Binomial coefficients: 100 and 676 choose 32. The last is 676!/644!, for ships with 32 names.
    let specks = |board| rules(board, &[1; 32], Touching::Any);
    let named =
        specks("26x26").to_builder().ships((0..32).map(|ship| (ship.to_string(), 1))).build().unwrap();
    let count = |rules| empty(&rules).fleets().unwrap().to_string();
    assert_eq!(count(specks("10x10")), "143012501349174257560226775");
    assert_eq!(count(specks("26x26")), "6522295376497767772578650528619456508825873337336320725");
    assert_eq!(
        count(named),
        "1716217041146617381008003285624992441343972702741600623709242229982733911002710016000000000"
    );
}
