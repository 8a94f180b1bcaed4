//! Small positions are always enumerated, so the other two methods are held to that here.

use super::*;
use crate::{Answers, SMALL, Touching, parse_shots};

fn assert_methods_agree(board: &str, ships: &[&str], touching: Touching, answers: Answers, shots: &str) {
    let ships = ships.iter().map(|&ship| (ship, ship.parse().unwrap()));
    let rules = Rules::builder().board(board.parse().unwrap()).shapes(ships).touching(touching);
    let rules = &rules.answers(answers).build().unwrap();
    let (mut stream, history) = (fixed_stream(), &parse_shots(shots, rules).unwrap());
    let prior = &Prior::new(rules, |_, _| 0.3 + stream.fraction());
    let (evidence, meter) =
        (&Evidence::<SMALL>::new(rules, history).unwrap(), &mut Meter::new(&Limits::default()));
    let wanted = Enumeration::new(prior, evidence, meter).unwrap().sum(meter).unwrap();
    let methods = [
        (swept((prior, rules), history, evidence, meter).unwrap(), 1e-12),
        (estimated(prior, evidence, 50_000), 0.03),
    ];
    for (found, error) in methods {
        let numbers = |sums: &Sums| [&[sums.total][..], &sums.by_class.concat()].concat();
        for (found, own) in numbers(&found).into_iter().zip(numbers(&wanted)) {
            assert!((found - own).abs() <= error * wanted.total, "{board}: {found} for {own}");
        }
    }
}

#[test]
fn a_sweep_and_an_estimate_weigh_as_the_enumeration_does() {
    assert_methods_agree("5x7", &["4", "3", "3", "2", "1"], Touching::Any, Answers::Sunk, "B2=miss,C3=hit");
    assert_methods_agree("7x6", &["3", "2", "2", "1"], Touching::None, Answers::Sunk, "A1=miss");
    assert_methods_agree("5x6", &["XX/X.", "HX", "2"], Touching::Corners, Answers::SunkName, "C3=hit");
    assert_methods_agree("3x4", &["HX", "HXX"], Touching::Any, Answers::Hit, "A1=hit,B3=hit,C1=miss");
}
