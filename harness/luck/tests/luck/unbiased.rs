//! Over all fleets of a small board, each term sums to zero.

use gunnery_engine::{
    Answers, Attack, Board, Cell, Fleet, Key, Place, Rules, RulesBuilder, Stream, Touching, Turns, Wrecks,
};
use gunnery_luck::{Luck, Terms};

use crate::{odd::shooter, units::shapes};

fn all_fleets(rules: &Rules) -> Vec<Vec<Place>> {
    rules.ships().iter().fold(vec![vec![]], |fleets, &kind| {
        let mut longer = Vec::new();
        for fleet in &fleets {
            let places = rules.places(kind).iter().copied();
            let fitting = places.filter(|&place| Fleet::check_next(fleet, place, rules).is_ok());
            longer.extend(fitting.map(|place| [&fleet[..], &[place]].concat()));
        }
        longer
    })
}

/// The mean over the fleets of the term whose mean is furthest from zero, in shots.
fn largest_bias(rules: &Rules, name: &str, fleets: &[Vec<Place>], most_shots: usize) -> f64 {
    let (mut luck, mut attack) = (Luck::new(rules), Attack::new(rules, shooter(name, rules)));
    let (mut terms, mut lucky_games) = (Terms::default(), 0);
    for places in fleets {
        let fleet = Fleet::new(places, rules).unwrap();
        attack.begin(&fleet, Key::new([1, 2, 3, 4])).unwrap();
        attack.finish().unwrap();
        let shots: Vec<Cell> =
            attack.history().shots().iter().take(most_shots).map(|shot| shot.cell()).collect();
        let before = terms;
        luck.add_game(fleet.places(), &shots, &mut terms);
        lucky_games += usize::from((terms - before).extra_shots().abs() > 0.1);
    }
    assert!(lucky_games > fleets.len() / 4, "terms that are always zero prove nothing");
    terms.in_shots().iter().fold(0.0, |largest, sum| (sum / fleets.len() as f64).abs().max(largest))
}

/// Half the last place of a term.
const ROUNDING: f64 = 0.0005;

fn assert_unbiased_in_every_variant(builder: RulesBuilder, shooters: &[&str]) {
    for &touching in Touching::ALL {
        let builder = builder.clone().touching(touching);
        let fleets = all_fleets(&builder.clone().build().unwrap());
        for &answers in Answers::ALL {
            for &turns in Turns::ALL {
                let rules = builder.clone().answers(answers).turns(turns).build().unwrap();
                for name in shooters {
                    let bias = largest_bias(&rules, name, &fleets, usize::MAX);
                    assert!(bias < ROUNDING, "{name}, {touching:?}, {answers:?}, {turns:?}: {bias}");
                }
            }
        }
    }
}

fn board(rows: usize, columns: usize) -> RulesBuilder {
    Rules::builder().board(Board::new(rows, columns).unwrap())
}

#[test]
fn ships_of_three_lengths() {
    assert_unbiased_in_every_variant(board(3, 4).lengths([3, 2, 1]), &["superstitious", "density"]);
}

#[test]
fn ships_of_one_length_with_one_name_or_two() {
    let ships = [("Tug", 2), ("Tug", 2), ("Ferry", 2)];
    assert_unbiased_in_every_variant(board(4, 3).ships(ships), &["superstitious"]);
}

#[test]
fn ships_as_long_as_the_widest_board() {
    let rules = board(3, 26).lengths([26, 20]).build().unwrap();
    assert!(largest_bias(&rules, "superstitious", &all_fleets(&rules), usize::MAX) < ROUNDING);
    let rules = board(26, 3).lengths([25, 2]).touching(Touching::None).build().unwrap();
    assert!(largest_bias(&rules, "superstitious", &all_fleets(&rules), usize::MAX) < ROUNDING);
}

#[test]
fn ships_with_heads_and_without() {
    assert_unbiased_in_every_variant(board(4, 4).shapes(shapes("HX/X.,XH,2")), &["superstitious"]);
}

/// Any mix of shapes and house rules on a small board.
fn random_rules(stream: &mut Stream) -> Option<Rules> {
    let all = shapes("1,2,3,2x2,XX/X.,X./X./XX,X.X,X./.X,H,HX,XHX,H.X,HX/X.,XH/X.,HX/XX,.HX/XX.");
    let (rows, columns) = (2 + stream.below(3), 3 + stream.below(3));
    let ships: Vec<_> = (0..1 + stream.below(3)).map(|_| all[stream.below(all.len())]).collect();
    let blocked: Vec<_> =
        (0..stream.below(3)).map(|_| Cell::new(stream.below(rows), stream.below(columns))).collect();
    let (answers, turns) = (Answers::ALL[stream.below(4)], Turns::ALL[stream.below(3)]);
    let builder = (board(rows, columns).shapes(ships).blocked(blocked))
        .flips(stream.below(2) == 0)
        .touching(Touching::ALL[stream.below(3)])
        .answers(answers)
        .wrecks(if answers == Answers::Hit { Wrecks::Hidden } else { Wrecks::ALL[stream.below(2)] })
        .turns(turns)
        .salvo_size(Some(stream.below(5)).filter(|&size| size > 0 && turns == Turns::Salvo));
    builder.build().ok()
}

#[test]
fn random_shapes_and_house_rules() {
    let mut stream = Stream::new(Key::new([1, 2, 3, 4]));
    let rule_sets = std::iter::repeat_with(|| random_rules(&mut stream)).flatten();
    let with_fleets = rule_sets.map(|rules| (all_fleets(&rules), rules));
    for (fleets, rules) in with_fleets.filter(|(fleets, _)| (20..4000).contains(&fleets.len())).take(150) {
        for name in ["superstitious", "density"] {
            let bias = largest_bias(&rules, name, &fleets, usize::MAX);
            assert!(bias < ROUNDING, "{name}, {rules:?}: {bias}");
        }
    }
}

#[test]
fn shapes_across_the_widest_board() {
    let rules = board(26, 26).shapes(shapes("X......H/.......X")).flips(true).build().unwrap();
    assert!(largest_bias(&rules, "superstitious", &all_fleets(&rules), 40) < ROUNDING);
}

/// The planes are alike and unnamed, so one order of each three stands for all six.
fn assert_unbiased_on_planes(builder: RulesBuilder, name: &str) {
    let rules = builder.build().unwrap();
    let mut fleets = all_fleets(&rules);
    fleets.retain(|fleet| fleet.is_sorted());
    assert_eq!(fleets.len(), 66_816);
    let bias = largest_bias(&rules, name, &fleets, usize::MAX);
    assert!(bias < ROUNDING, "{name}, {:?}: {bias}", rules.answers());
}

#[test]
fn every_fleet_of_planes() {
    assert_unbiased_on_planes(Rules::preset("planes").unwrap().to_builder(), "density");
}

#[test]
#[ignore = "slow"]
fn every_fleet_of_planes_under_other_answers() {
    let planes = Rules::preset("planes").unwrap().to_builder();
    assert_unbiased_on_planes(planes.clone(), "exact");
    assert_unbiased_on_planes(planes.clone().answers(Answers::Hit), "superstitious");
    assert_unbiased_on_planes(planes.wrecks(Wrecks::Shown), "superstitious");
}

#[test]
fn games_cut_short() {
    let rules = board(4, 4).lengths([3, 2]).build().unwrap();
    assert!(largest_bias(&rules, "superstitious", &all_fleets(&rules), 5) < ROUNDING);
}

#[test]
fn fleets_that_are_not_uniform_do_give_a_bias() {
    let rules = board(4, 4).lengths([3, 2]).build().unwrap();
    let mut fleets = all_fleets(&rules);
    fleets.retain(|fleet| !fleet[1].contains(Cell::new(0, 0)));
    assert!(largest_bias(&rules, "reader", &fleets, usize::MAX) > 20.0 * ROUNDING);
}

#[test]
#[ignore = "slow"]
fn a_larger_board_and_more_shooters() {
    let shooters = ["superstitious", "reader", "random", "hunt-target", "density"];
    assert_unbiased_in_every_variant(board(4, 5).lengths([3, 2, 2]), &shooters);
}
