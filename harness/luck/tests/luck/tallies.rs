use gunnery_engine::{Board, Rules};
use gunnery_luck::{Estimate, LuckTally, PairTally, Terms};

use crate::units::{Sample, Unit, pair_tally, play, tally};

fn classic(name: &str, games: usize) -> Vec<Unit> {
    play(&Rules::classic(), name, games)
}

#[test]
fn parts_merge_to_the_same_bytes_in_any_order_and_through_json() {
    let units = classic("density", 100);
    let mut merged = LuckTally::default();
    for range in [61..100, 0..0, 0..7, 7..61] {
        let mut part = LuckTally::default();
        range.for_each(|game| part.add(game as u64, units[game].0, 1, &units[game].1));
        merged.merge(&serde_json::from_value(serde_json::to_value(part).unwrap()).unwrap());
    }
    assert_eq!(merged, tally(&units));
    assert_eq!(merged.games(), 100);
    assert!(serde_json::to_string(&merged).unwrap().len() < 3000);
}

#[test]
fn damaged_sums_are_refused() {
    let text = serde_json::to_string(&tally(&classic("density", 30))).unwrap();
    assert!(serde_json::from_str::<PairTally>(&text).is_err());
    let (_, rest) = text.split_once(' ').unwrap();
    for start in ["", "-8", "0", "9", "eight", "8 8", &i128::MAX.to_string(), &i128::MIN.to_string()] {
        let error = serde_json::from_str::<LuckTally>(&format!("\"{start} {rest}")).unwrap_err();
        assert!(error.to_string().contains("damaged"), "{start}: {error}");
    }
    assert!(serde_json::from_str::<LuckTally>(&format!("\"8 {rest}")).is_ok());
}

#[test]
fn too_few_units_give_no_estimate() {
    let units = classic("density", Estimate::MIN_UNITS as usize);
    assert_eq!(LuckTally::default().estimate(), None);
    assert_eq!(tally(&units[1..]).estimate(), None);
    assert_eq!(tally(&units).estimate().unwrap().units, Estimate::MIN_UNITS);
}

#[test]
fn units_that_are_all_in_one_fold_give_the_plain_mean() {
    let units = classic("density", 50);
    let mut tally = LuckTally::default();
    units.iter().for_each(|(shots, terms)| tally.add(0, *shots, 1, terms));
    assert_eq!(tally.estimate().unwrap().mean, Sample(&units, None).plain_mean());
}

#[test]
fn a_strategy_differs_from_itself_by_exactly_nothing() {
    let units = classic("density", 301);
    assert_eq!(
        pair_tally(&units, &units).estimate(),
        Some(Estimate { mean: 0.0, std_err: 0.0, rounding_err: 0.0, units: 301 })
    );
}

#[test]
fn the_difference_is_that_of_the_adjusted_means() {
    let (first, second) = (classic("density", 300), classic("hunt-target", 300));
    let [one, other] = [&first, &second].map(|units| tally(units).estimate().unwrap().mean);
    assert!((pair_tally(&first, &second).estimate().unwrap().mean - (one - other)).abs() < 1e-9);
}

#[test]
fn games_of_one_length_have_no_error() {
    let rules = Rules::builder().board(Board::new(2, 2).unwrap()).lengths([2, 2]).build().unwrap();
    let estimate = tally(&play(&rules, "random", 99)).estimate();
    assert_eq!(estimate, Some(Estimate { mean: 4.0, std_err: 0.0, rounding_err: 0.0, units: 99 }));
}

fn total(units: impl IntoIterator<Item = Unit>) -> Unit {
    units.into_iter().fold((0, Terms::default()), |(shots, mut terms), unit| {
        terms += unit.1;
        (shots + unit.0, terms)
    })
}

#[test]
fn matches_of_unequal_length_agree_with_their_games() {
    let units = classic("density", 2003);
    let mut matches = LuckTally::default();
    for (games, number) in units.chunks(10).zip(0..) {
        let (shots, terms) = total(games.iter().copied());
        matches.add(number, shots, games.len() as u64, &terms);
    }
    let (by_match, by_game) = (matches.estimate().unwrap(), tally(&units).estimate().unwrap());
    assert_eq!((matches.games(), by_match.units), (2003, 201));
    assert!((by_match.mean - by_game.mean).abs() < by_game.std_err);
    assert!((0.8..1.3).contains(&(by_match.std_err / by_game.std_err)));
}

#[test]
fn ten_trillion_games_in_long_matches_do_not_overflow() {
    let rules = Rules::builder().board(Board::new(26, 26).unwrap()).lengths([2]).build().unwrap();
    let units = play(&rules, "density", 24);
    let mut tally = LuckTally::default();
    for (&unit, number) in units.iter().zip(0..) {
        let (shots, terms) = total(std::iter::repeat_n(unit, 100_000));
        tally.add(number, shots, 100_000, &terms);
    }
    while tally.games() < 10_000_000_000_000 {
        tally.merge(&tally.clone());
    }
    let read: LuckTally = serde_json::from_str(&serde_json::to_string(&tally).unwrap()).unwrap();
    let estimate = read.estimate().unwrap();
    assert!((100.0..250.0).contains(&estimate.mean) && estimate.std_err < 0.1, "{estimate:?}");
}

/// Changes only with the models, the features or the regression, and never with the machine or the profile.
#[test]
fn the_estimate_has_the_same_bits_everywhere() {
    let estimate = tally(&classic("density", 200)).estimate().unwrap();
    assert_eq!((estimate.mean, estimate.std_err), (44.34468513036759, 0.059696976104561345));
}
