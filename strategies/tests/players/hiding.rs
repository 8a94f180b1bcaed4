use gunnery_engine::{Fleet, Place, Rules, Touching};
use gunnery_strategies::Registry;

use crate::matches::{Matches, custom};

pub const PLACEMENTS: [&str; 5] = ["sequential", "edges", "spread", "clustered", "elusive"];

fn fleets(placement: &str, rules: &Rules, games: u64) -> Vec<Fleet> {
    let played = Matches { rules, placement, games, length: 5 }.play("random");
    played.into_iter().map(|(fleet, _)| fleet).collect()
}

/// For each ship after the first, the rows and columns between it and each earlier one.
fn gaps(fleet: &Fleet) -> impl Iterator<Item = Vec<(usize, usize)>> {
    let places = fleet.places();
    (1..places.len()).map(|ship| places[..ship].iter().map(|other| other.distance(places[ship])).collect())
}

#[test]
fn every_placement_hides_legal_fleets_however_odd_or_crowded_the_rules() {
    let odd = [
        custom("1x1", &[1]),
        custom("1x9", &[3, 3, 3]),
        custom("26x1", &[26]),
        custom("4x4", &[4, 4, 3, 3, 2]),
        custom("5x5", &[1, 1, 5, 5]).touching(Touching::None),
        custom("12x15", &[5, 4, 1]).touching(Touching::Corners),
        custom("26x26", &[3; 32]),
    ];
    let presets = Rules::PRESETS.iter().filter_map(|name| Rules::preset(name));
    for rules in odd.into_iter().map(|rules| rules.build().unwrap()).chain(presets) {
        for placement in PLACEMENTS {
            for fleet in fleets(placement, &rules, 10) {
                assert_eq!(Fleet::new(fleet.places(), &rules).as_ref(), Ok(&fleet), "{placement}");
            }
        }
    }
}

#[test]
fn a_fleet_that_cannot_be_placed_is_refused() {
    let rules = custom("3x3", &[3, 3, 1]).touching(Touching::None).build().unwrap();
    for placement in PLACEMENTS {
        assert!(Registry::new().placement(placement, &rules).is_err(), "{placement}");
    }
}

#[test]
fn only_elusive_remembers() {
    for name in PLACEMENTS {
        assert_eq!(
            Registry::new().placement(name, &Rules::classic()).unwrap().remembers(),
            name == "elusive"
        );
    }
}

#[test]
fn sequential_gives_the_first_ship_every_place_equally_often() {
    // A uniform fleet has it at an end 4 times in 6, since it then leaves more room.
    let rules = custom("1x5", &[2, 2]).build().unwrap();
    let fleets = fleets("sequential", &rules, 4000);
    for place in rules.board().places(2) {
        let count = fleets.iter().filter(|fleet| fleet.places()[0] == place).count();
        assert!(count.abs_diff(1000) < 100, "{place}: {count}");
    }
}

#[test]
fn edges_puts_every_ship_on_an_edge_and_uses_all_four() {
    let rules = custom("9x12", &[5, 3, 2, 1]).build().unwrap();
    let edges = |place: &Place| {
        let (start, end) = (place.start(), place.end());
        [start.row() == 0, start.column() == 0, end.row() == 8, end.column() == 11]
    };
    let touched: Vec<_> = fleets("edges", &rules, 200).iter().flat_map(Fleet::places).map(edges).collect();
    assert!(touched.iter().all(|edges| edges.contains(&true)));
    assert!((0..4).all(|edge| touched.iter().any(|edges| edges[edge])));
}

#[test]
fn clustered_lays_each_ship_against_an_earlier_one() {
    for fleet in fleets("clustered", &Rules::classic(), 200) {
        assert!(gaps(&fleet).all(|gaps| gaps.iter().any(|(rows, columns)| rows + columns == 1)), "{fleet}");
    }
}

#[test]
fn spread_leaves_two_cells_of_water_where_there_is_room() {
    for fleet in fleets("spread", &custom("10x10", &[4, 3, 2]).build().unwrap(), 200) {
        assert!(gaps(&fleet).flatten().all(|(rows, columns)| rows.max(columns) > 2), "{fleet}");
    }
}

#[test]
fn elusive_holds_density_to_56_and_a_half_shots_over_matches_of_100() {
    let mean =
        Matches { rules: &Rules::classic(), placement: "elusive", games: 3000, length: 100 }.mean("density");
    assert!(mean >= 56.5, "{mean}");
}

#[test]
fn elusive_hides_better_than_uniform_with_no_history() {
    let rules = Rules::classic();
    let uniform = Matches::single(&rules, 2000);
    assert!(Matches { placement: "elusive", ..uniform }.mean("density") > uniform.mean("density") + 2.0);
}

#[test]
fn elusive_forgets_between_matches() {
    let matches = Matches { rules: &Rules::classic(), placement: "elusive", games: 30, length: 10 };
    let (one, other) = (matches.play("density"), matches.play("random"));
    assert!((0..30).step_by(10).all(|game| one[game].0 == other[game].0));
    assert!((0..30).any(|game| one[game].0 != other[game].0));
}
