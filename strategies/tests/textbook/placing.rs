use std::collections::HashMap;

use gunnery_engine::{Board, Cell, Fleet, Keys, Place, Purpose, Rules, Touching};
use gunnery_strategies::Simd;

use crate::{assert_chi_square, attack, cases::NAMES, fleets, scores};

fn rules(rows: usize, columns: usize, lengths: &[usize], touching: Touching) -> Rules {
    let builder = Rules::builder().board(Board::new(rows, columns).unwrap());
    builder.lengths(lengths.iter().copied()).touching(touching).build().unwrap()
}

fn every_fleet(rules: &Rules) -> Vec<Vec<Place>> {
    let extend = |fleets: Vec<Vec<Place>>, length| {
        let longer = |placed: Vec<Place>| {
            rules.board().places(length).map(move |place| [&placed[..], &[place]].concat())
        };
        fleets.into_iter().flat_map(longer).collect()
    };
    let mut fleets = rules.ships().iter().map(|kind| kind.length()).fold(vec![Vec::new()], extend);
    fleets.retain(|places| Fleet::new(places, rules).is_ok());
    fleets
}

#[test]
fn the_listing_has_the_published_counts() {
    assert_eq!(every_fleet(&rules(4, 4, &[3, 2], Touching::Any)).len(), 264);
    assert_eq!(every_fleet(&rules(3, 4, &[3, 2], Touching::Any)).len(), 102);
}

#[test]
fn every_legal_fleet_on_an_oblong_board_is_equally_likely() {
    for &touching in Touching::ALL {
        let rules = rules(3, 5, &[3, 2, 1], touching);
        let mut seen: HashMap<_, u64> = every_fleet(&rules).into_iter().map(|places| (places, 0)).collect();
        for fleet in fleets(&rules, 1, 0).take(100 * seen.len()) {
            *seen.get_mut(fleet.places()).expect("the fleet is legal") += 1;
        }
        assert_chi_square(seen.into_values().map(|count| (count, 100.0)));
    }
}

#[test]
fn ships_reach_every_cell_of_a_tall_board_and_a_wide_one() {
    for (rows, columns) in [(26, 3), (3, 26), (11, 10), (10, 11)] {
        let rules = rules(rows, columns, &[4, 2], Touching::Any);
        let cells =
            fleets(&rules, 1, 0).take(3000).flat_map(|fleet| fleet.places().to_vec()).flat_map(Place::cells);
        let covered: std::collections::BTreeSet<Cell> = cells.collect();
        assert!(covered.into_iter().eq(rules.board().cells()), "{rows}x{columns}");
    }
}

#[test]
fn a_full_board_takes_a_shot_a_cell() {
    for rules in [
        rules(1, 1, &[1], Touching::None),
        rules(1, 5, &[3, 2], Touching::Any),
        rules(3, 3, &[3; 3], Touching::Any),
    ] {
        for name in NAMES {
            let scores = scores(name, &rules, 20, Simd::best());
            assert!(scores.iter().all(|score| usize::from(score.shots) == rules.board().area()), "{name}");
        }
    }
}

#[test]
fn a_game_does_not_depend_on_the_games_before_it() {
    let rules = Rules::preset("hasbro").unwrap();
    for name in NAMES {
        let mut veteran = attack(name, &rules);
        for (fleet, key) in fleets(&rules, 1, 0).zip(Keys::new(1, Purpose::Shots(0), 0)).take(20) {
            let mut novice = attack(name, &rules);
            for attack in [&mut veteran, &mut novice] {
                attack.begin(&fleet, key).unwrap();
                attack.finish().unwrap();
            }
            assert_eq!(veteran.history(), novice.history(), "{name}");
        }
    }
}
