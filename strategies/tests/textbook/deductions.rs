use gunnery_engine::{
    Answers, Bitboard, Fleet, Keys, MEDIUM, Purpose, Referee, Rules, SMALL, Touching, Turns, View,
};
use proptest::{prelude::*, sample::select};

use crate::{
    attack,
    cases::{NAMES, roomy_rules, seeded},
    fleets,
};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_view_never_rules_out_a_ship_afloat(rules in roomy_rules(), name in select(&NAMES[..]), seed: u64) {
        let (mut attack, fleet) = (attack(name, &rules), fleets(&rules, seed, 0).next().unwrap());
        attack.begin(&fleet, Keys::new(seed, Purpose::Shots(0), 0).next_key()).unwrap();
        attack.finish().unwrap();
        let mut view = View::<MEDIUM>::new(&rules);
        for volley in attack.history().volleys() {
            view.hear(volley);
            let ships = rules.ships().iter().zip(fleet.places());
            let afloat: Vec<_> = ships.filter(|&(_, &place)| view.untried().intersects(place.into())).collect();
            for &(&kind, &place) in &afloat {
                prop_assert!(view.places(kind).any(|other| other == place));
                let listed: usize = view.afloat().filter(|(other, _)| other.length() == kind.length()).map(|(_, n)| n).sum();
                prop_assert!(listed >= afloat.iter().filter(|(other, _)| other.length() == kind.length()).count());
            }
        }
    }

    #[test]
    fn nothing_that_knows_the_touching_rule_fires_beside_a_sunk_ship(
        rules in roomy_rules(),
        name in select(&["hunt-target:smart=true", "parity:smart=true", "density"][..]),
        seed: u64,
    ) {
        let answers = if rules.answers() == Answers::Hit { Answers::Sunk } else { rules.answers() };
        let rules = rules.to_builder().answers(answers).turns(Turns::Single).salvo_size(None).build().unwrap();
        let (mut attack, fleet) = (attack(name, &rules), fleets(&rules, seed, 0).next().unwrap());
        attack.begin(&fleet, Keys::new(seed, Purpose::Shots(0), 0).next_key()).unwrap();
        attack.finish().unwrap();
        let mut fired = Bitboard::<MEDIUM>::EMPTY;
        for shot in attack.history().shots() {
            for ship in fleet.places().iter().map(|&place| Bitboard::from(place)).filter(|&ship| (ship - fired).is_empty()) {
                prop_assert!(!ship.berth(rules.touching()).contains(shot.cell()));
            }
            fired |= shot.cell().into();
        }
    }
}

fn open_hits_after(rules: &Rules, fleet: &str, shots: &str) -> Bitboard<SMALL> {
    let (mut referee, mut view) =
        (Referee::new(rules, &Fleet::parse(fleet, rules).unwrap()), View::new(rules));
    shots.split(' ').for_each(|cell| view.hear(referee.fire(&[cell.parse().unwrap()]).unwrap()));
    view.open_hits()
}

#[test]
fn with_touching_ships_a_sinking_does_not_say_which_cells() {
    let (fleet, shots) = ("A3-E3 G1-G4 H1-H3 I1-I3 A1-A2", "A1 A3 A2");
    assert_eq!(open_hits_after(&Rules::classic(), fleet, shots), Bitboard::drawn("x . x"));
    assert_eq!(open_hits_after(&Rules::preset("hasbro").unwrap(), fleet, shots), Bitboard::drawn(". . x"));
}

#[test]
fn where_ships_cannot_touch_a_nameless_sinking_closes_its_whole_run() {
    let rules =
        Rules::builder().lengths([3, 2]).answers(Answers::Sunk).touching(Touching::Corners).build().unwrap();
    assert_eq!(open_hits_after(&rules, "A1-A3 B4-B5", "B4 A1 A3 A2"), Bitboard::drawn(".\n. . . x"));
}
