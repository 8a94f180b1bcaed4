//! Both sides of an equilibrium, against known values and in refereed games.

use gunnery_engine::{Attack, Fleet, Keys, Limits, Purpose, Rules, Solution, Solver};
use gunnery_strategies::{DoubleOracle, Registry, Strategy};

use crate::{
    house_rules::shaped,
    matches::{Matches, custom},
};

fn solved(rules: &Rules) -> DoubleOracle {
    let mut oracle = DoubleOracle::new(rules, Solution::MAX_FLEETS, &Limits::default()).unwrap();
    while !oracle.is_settled() {
        oracle.play_round(&Limits::default()).unwrap();
    }
    oracle
}

fn mean_against(fleet: &Fleet, strategy: &Strategy, rules: &Rules, games: usize) -> f64 {
    let mut attack = Attack::new(rules, strategy.gunner(rules).unwrap());
    let play = |key| attack.begin(fleet, key).and_then(|()| attack.finish()).unwrap().shots as f64;
    Keys::new(1, Purpose::Shots(0), 0).take(games).map(play).sum::<f64>() / games as f64
}

/// An independent program found these by the same method.
#[test]
fn the_known_values_are_proven_from_both_sides() {
    let exactly = |value: f64| (value, value);
    for (board, lengths, (low, high)) in [
        ("3x3", &[2][..], exactly(9.0 / 2.0)),
        ("3x4", &[2], exactly(534.0 / 103.0)),
        ("4x4", &[2], exactly(379.0 / 60.0)),
        ("4x4", &[3], exactly(108.0 / 19.0)),
        ("2x4", &[3, 2], exactly(99.0 / 16.0)),
        ("3x4", &[3, 2], (7.668, 7.677)),
    ] {
        let (lower, upper) = solved(&custom(board, lengths).build().unwrap()).bounds();
        assert!(
            lower <= high + 1e-9 && low - 1e-9 <= upper && upper - lower < 2e-5,
            "{board}: {lower} to {upper}"
        );
    }
}

#[test]
fn in_refereed_games_no_fleet_costs_more_than_the_value_and_the_text_plays_the_same() {
    let island = ["A1".parse().unwrap()];
    for rules in [
        custom("3x4", &[2]),
        custom("3x3", &[2, 2]),
        shaped("3x4", "XX/X.").blocked(island),
        shaped("3x3", "HX,1"),
    ] {
        let rules = &rules.build().unwrap();
        let (oracle, solver) = (solved(rules), Solver::new(rules, &Limits::default()).unwrap());
        let (value, text) = (oracle.bounds().1, oracle.equilibrium().to_text("by a test"));
        let registry = &Registry::new().with_file_reader(move |_, _, _, _| Ok(text.clone()));
        let strategy = registry.strategy("robust:from=it", rules).unwrap();
        let hardest = solver
            .fleets()
            .iter()
            .map(|fleet| mean_against(fleet, &strategy, rules, 4_000))
            .fold(0.0, f64::max);
        assert!((value - 0.03..value + 0.13).contains(&hardest), "{hardest} for {value}");
        let hidden = Matches { placement: "robust:from=it", ..Matches::single(rules, 20_000) };
        assert!(hidden.mean_in(registry, "optimal") > value - 0.05);
        assert_eq!(hidden.mean_in(registry, "robust:from=it"), hidden.mean_in(registry, "robust"));
    }
}

#[test]
fn on_classic_the_fleet_that_is_hardest_for_admiral2_is_not_hard() {
    let rules = &Rules::classic();
    let fleet = Fleet::parse("E6-E10 D1-G1 I8-I10 D8-D10 J9-J10", rules).unwrap();
    let mean = |name| mean_against(&fleet, &Registry::new().strategy(name, rules).unwrap(), rules, 300);
    assert!(mean("admiral2") > 62.0 && mean("robust") < 51.0);
}

#[test]
fn unfitted_it_stays_near_admiral2_on_uniform_fleets() {
    for rules in [custom("8x9", &[4, 3, 2, 2]), shaped("7x7", "X./X./XX,2x2,2")] {
        let rules = &rules.build().unwrap();
        let [robust, admiral2] = ["robust", "admiral2"].map(|name| Matches::single(rules, 400).mean(name));
        assert!(robust < 1.08 * admiral2, "{robust} for {admiral2}");
    }
}
