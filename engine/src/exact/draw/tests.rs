//! Small positions never reach the slower methods through the public API, so each is held to the counts here.

use super::*;
use crate::{Posterior, SMALL, Touching, parse_shots};

const DRAWS: usize = 20_000;

fn assert_draws_match_the_counts(rules: &Rules, shots: &str) {
    let history = parse_shots(shots, rules).unwrap();
    let evidence = || Evidence::<SMALL>::new(rules, &history).unwrap();
    let meter = || Meter::new(&Limits::default());
    let listing = || Listing::new(&evidence(), &mut meter()).unwrap();
    let methods = |prior| -> [Box<dyn Method>; 3] {
        [
            Box::new(Mixture::new(&evidence(), listing(), prior).unwrap()),
            Box::new(Swept::new(rules, &history, &evidence(), prior, &mut meter()).unwrap()),
            Box::new(Chain::new(evidence(), prior, Chain::pace(&evidence()).unwrap())),
        ]
    };
    let mut stream = fixed_stream();
    let prior = Prior::new(rules, |_, _| 0.3 + stream.fraction());
    let (even, weighed) =
        (Posterior::new(rules, &history).unwrap(), Posterior::expecting(&prior, &history).unwrap());
    let descent: Box<dyn Method> = Box::new(Descent::new(evidence(), listing()).unwrap());
    let uniform = methods(None).into_iter().chain([descent]).map(|method| (method, &even));
    for (index, (method, posterior)) in
        uniform.chain(methods(Some(&prior)).map(|it| (it, &weighed))).enumerate()
    {
        let mut sampler = PositionSampler { method, naming: Naming::new(rules, &evidence()) };
        let fleets: Vec<_> = (0..DRAWS).map(|_| sampler.draw(&mut stream)).collect();
        assert!(fleets.iter().all(|fleet| Fleet::new(fleet.places(), rules).is_ok()));
        for cell in rules.board().cells() {
            let found = fleets.iter().filter(|fleet| fleet.places().iter().any(|place| place.contains(cell)));
            let (found, wanted) = (found.count() as f64 / DRAWS as f64, posterior.probability(cell));
            let error = (wanted * (1.0 - wanted) / DRAWS as f64).sqrt();
            assert!((found - wanted).abs() <= 4.5 * error, "method {index}, {cell}: {found} for {wanted}");
        }
    }
}

fn rules(board: &str, ships: &[(&str, &str)]) -> crate::RulesBuilder {
    Rules::builder()
        .board(board.parse().unwrap())
        .shapes(ships.iter().map(|&(name, shape)| (name, shape.parse().unwrap())))
}

#[test]
fn each_method_draws_lines_on_a_wide_board_with_a_named_wreck() {
    let rules = rules("5x7", &[("A", "4"), ("B", "3"), ("C", "3"), ("D", "2"), ("E", "1"), ("E", "1")]);
    assert_draws_match_the_counts(&rules.build().unwrap(), "B2=miss,E6=hit,E5=hit,E7=sunk:D,C3=hit");
}

#[test]
fn each_method_draws_shapes_that_keep_apart() {
    let rules =
        rules("6x6", &[("A", "XX/X."), ("A", "XX/X."), ("B", "3"), ("C", "2")]).touching(Touching::None);
    assert_draws_match_the_counts(&rules.build().unwrap(), "C3=hit,A1=miss");
}

#[test]
fn each_method_leaves_out_the_fleets_that_would_have_ended_the_game() {
    let rules = rules("3x4", &[("A", "HX"), ("B", "HXX")]).answers(crate::Answers::Hit);
    assert_draws_match_the_counts(&rules.build().unwrap(), "A1=hit,B3=hit,C1=miss");
}
