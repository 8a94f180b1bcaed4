//! Shapes, heads, blocked cells, shown wrecks and fixed salvos.

use gunnery_engine::{Attack, Fleet, History, Key, Posterior, Rules, RulesBuilder, Touching, Turns, Wrecks};
use gunnery_strategies::Registry;
use proptest::{prelude::*, sample::select};

use crate::{admiral::difference, cases, hiding::PLACEMENTS, matches::Matches};

pub const SHIPS: &[&str] =
    &["1", "2", "4", "2x2", "X./X./XX", ".X./X.X", "XXX/X.X/XXX", "X......X", "H", "HXX", ".H./XXX"];

pub fn shaped(board: &str, ships: &str) -> RulesBuilder {
    Rules::builder()
        .board(board.parse().unwrap())
        .shapes(ships.split(',').map(|ship| (ship, ship.parse().unwrap())))
}

proptest! {
    #![proptest_config(cases::seeded(80))]

    #[test]
    fn the_strong_strategies_finish_games_against_every_placement(
        rules in prop_oneof![cases::roomy_rules(), cases::rules_with(SHIPS)],
        placement in select(&PLACEMENTS[..]),
    ) {
        for strategy in ["exact", "admiral", "admiral2:effort=0"] {
            for (fleet, history) in (Matches { rules: &rules, placement, games: 3, length: 3 }).play(strategy) {
                prop_assert_eq!(Fleet::new(fleet.places(), &rules), Ok(fleet.clone()));
                let is_vital = |cell| fleet.places().iter().any(|place| place.is_vital(cell));
                let vital_hits = history.shots().iter().filter(|shot| is_vital(shot.cell())).count();
                prop_assert_eq!(vital_hits, rules.vital_cells());
            }
        }
    }
}

#[test]
fn each_strategy_beats_the_simpler_one_before_it() {
    let ladder = ["random", "hunt-target", "parity:smart=true", "density", "admiral2:effort=0"];
    let corners = shaped("8x8", "X./X./XX,XXX/.X.,2x2,3").touching(Touching::Corners).build().unwrap();
    for rules in [corners, Rules::preset("planes").unwrap()] {
        let means = ladder.map(|strategy| Matches::single(&rules, 300).mean(strategy));
        assert!(means.is_sorted_by(|worse, better| worse > better), "{means:?}");
    }
}

#[test]
fn every_strategy_that_aims_gains_from_shown_wrecks() {
    let hidden =
        shaped("6x6", "4,3,3,2,2").answers("sunk".parse().unwrap()).turns(Turns::Salvo).salvo_size(Some(3));
    let [hidden, shown] = [hidden.clone(), hidden.wrecks(Wrecks::Shown)].map(|rules| rules.build().unwrap());
    for strategy in cases::NAMES[1..].iter().chain(&["exact", "admiral", "admiral2"]) {
        let [hidden, shown] = [&hidden, &shown].map(|rules| Matches::single(rules, 600).total(strategy));
        assert!(shown < hidden, "{strategy}: {shown} against {hidden}");
    }
}

#[test]
fn those_that_count_places_never_fire_where_islands_leave_no_room() {
    let islands = ["A2", "B1"].map(|cell| cell.parse().unwrap());
    for ships in ["3,2", "XX/X.,HX"] {
        let rules = shaped("7x7", ships).blocked(islands).build().unwrap();
        for strategy in ["density", "exact", "admiral", "admiral2:effort=0"] {
            for (_, history) in Matches::single(&rules, 30).play(strategy) {
                assert!(history.shots().iter().all(|shot| shot.cell().to_string() != "A1"), "{strategy}");
            }
        }
    }
}

#[test]
fn admiral2s_scores_are_close_to_the_exact_chances_of_vital_cells() {
    for &touching in Touching::ALL {
        for ships in ["X./X./XX,2x2,3", ".H./XXX,HX/X.,2"] {
            let rules = shaped("8x8", ships).touching(touching).build().unwrap();
            let (_, mut heard): (_, History) = Matches::single(&rules, 1).play("random").remove(0);
            heard.truncate(12);
            let exact = Posterior::exact(&rules, &heard, &Default::default()).unwrap();
            let mut gunner = Registry::new().strategy("admiral2", &rules).unwrap().gunner(&rules).unwrap();
            for (cell, chance) in rules.board().cells().zip(gunner.scores(&heard).unwrap()) {
                let is_tried = heard.shots().iter().any(|shot| shot.cell() == cell);
                let exact = if is_tried { 0.0 } else { exact.vital_probability(cell) };
                assert!((chance - exact).abs() < 0.1, "{ships}, {touching}, {cell}: {chance} for {exact}");
            }
        }
    }
}

#[test]
fn admiral2_learns_where_shapes_hide() {
    let rules = shaped("9x9", "X./X./XX,2x2,XX/X.").build().unwrap();
    let matches = Matches { rules: &rules, placement: "edges", games: 200, length: 100 };
    assert!(matches.mean("admiral2:effort=0") < matches.mean("admiral2:effort=0,learn=false") - 2.0);
}

#[test]
fn admiral2_is_no_worse_than_exact_against_a_lone_ship_in_a_fixed_salvo() {
    let rules = shaped("8x5", "4").turns(Turns::Salvo).salvo_size(Some(6)).build().unwrap();
    let (mean, error) = difference(&rules, 500, ["admiral2", "exact"]);
    assert!(mean <= 2.0 * error, "{mean} ± {error}");
}

#[test]
fn admiral2_beats_the_likeliest_head() {
    let (mean, error) = difference(&Rules::preset("planes").unwrap(), 300, ["admiral2", "exact"]);
    assert!(mean < -3.0 * error, "{mean} ± {error}");
}

#[test]
#[ignore = "slow"]
fn admiral2_beats_the_best_published_play_over_every_fleet_of_planes() {
    let rules = Rules::preset("planes").unwrap();
    let gunner = Registry::new().strategy("admiral2", &rules).unwrap().gunner(&rules).unwrap();
    let (mut attack, places) = (Attack::new(&rules, gunner), rules.places(rules.ships()[0]));
    let (mut fleets, mut shots) = (0, 0);
    for (one, other) in (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        for fleet in
            places[..other].iter().flat_map(|&last| Fleet::new(&[places[one], places[other], last], &rules))
        {
            attack.begin(&fleet, Key::new([1, 2, 3, 4])).unwrap();
            (fleets, shots) = (fleets + 1, shots + u64::from(attack.finish().unwrap().shots));
        }
    }
    // That is 12.611 a fleet, where mathmonkeyliu/zfj needs 12.693.
    assert_eq!((fleets, shots), (66_816, 842_615));
}
