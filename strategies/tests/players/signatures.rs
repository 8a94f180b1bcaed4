//! Pins the seeded games. If a number here changes, stored results no longer repeat: give the new play a new name.

use gunnery_engine::{Rules, RulesBuilder, Touching, Turns, Wrecks};
use gunnery_strategies::training::Regime;

use crate::{
    house_rules::shaped,
    matches::{Matches, custom},
};

/// The shots of the first 100 games of seed 1, under each preset. `gunnery bench` prints the same.
/// The page's tests and the release's checks read it too.
const SIGNATURES: &str = include_str!("../signatures.tsv");

#[test]
fn every_strategy_plays_its_known_games_under_every_preset() {
    let mut rows = SIGNATURES.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    assert_eq!(rows.next().unwrap()[1..], *Rules::PRESETS);
    for row in rows {
        let play =
            |preset: &&str| Matches::single(&Rules::preset(preset).unwrap(), 100).total(row[0]).to_string();
        assert_eq!(Rules::PRESETS.iter().map(play).collect::<Vec<_>>(), row[1..], "{}", row[0]);
    }
}

#[test]
fn the_strategies_play_their_known_games_under_house_rules() {
    let islands = ["A1", "C3", "C4", "F5"].map(|cell| cell.parse().unwrap());
    let house = |rules: RulesBuilder| rules.blocked(islands).wrecks(Wrecks::Shown).build().unwrap();
    let rule_sets = [
        house(Rules::classic().to_builder()),
        house(shaped("7x7", "X./X./XX,2x2,2").flips(true)),
        house(shaped("7x7", ".H./XXX,XX/X.,3").turns(Turns::Salvo).salvo_size(Some(2))),
    ];
    let signatures = [
        ("parity:smart=true", [4898, 2571, 2532]),
        ("density", [4400, 2069, 1990]),
        ("exact", [4268, 1984, 1924]),
        ("admiral", [4152, 1995, 1834]),
        ("admiral2", [4193, 1980, 1834]),
    ];
    let play =
        |strategy| (strategy, rule_sets.each_ref().map(|rules| Matches::single(rules, 100).total(strategy)));
    assert_eq!(signatures.map(|(strategy, _)| play(strategy)), signatures);
}

#[test]
fn each_of_admiral2s_weight_sets_is_selected_and_plays_its_known_games() {
    let preset = |name| Rules::preset(name).unwrap().to_builder();
    let open_water = || custom("9x9", &[4, 3, 3, 2]);
    let signatures = [
        (Regime::Classic, preset("classic"), 4335),
        (Regime::Paper, preset("paper"), 5058),
        (Regime::ResizedClassic, preset("classic").board("8x8".parse().unwrap()), 3305),
        (Regime::ClassicApart, preset("classic").touching(Touching::None), 3781),
        (Regime::Touching, open_water(), 3470),
        (Regime::Apart, open_water().touching(Touching::None), 3097),
        (Regime::Crowded, preset("german"), 4688),
        (Regime::Singles, preset("russian"), 5483),
        (Regime::Pairs, custom("8x8", &[2; 4]), 3018),
        (Regime::ClassicSalvo, preset("salvo"), 4915),
        (Regime::Salvo, open_water().turns(Turns::Salvo), 3800),
        (Regime::CrowdedSalvo, preset("german").turns(Turns::Salvo), 6090),
    ];
    assert_eq!(signatures.each_ref().map(|&(regime, ..)| regime), Regime::NAMES.map(|(regime, _)| regime));
    for (regime, rules, shots) in signatures {
        let rules = rules.build().unwrap();
        assert_eq!(Regime::of(&rules), regime);
        assert_eq!(Matches::single(&rules, 100).total("admiral2"), shots, "{regime:?}");
    }
}

#[test]
fn optimal_and_robust_play_their_known_games_on_a_small_board() {
    let rules = &custom("3x4", &[3, 2]).build().unwrap();
    assert_eq!(["optimal", "robust"].map(|name| Matches::single(rules, 100).total(name)), [750, 768]);
}

#[test]
fn the_shooters_play_their_known_games_with_a_prior() {
    let play = |name| Matches::single(&Rules::classic(), 100).total(name);
    assert_eq!(["admiral2:prior=people", "exact:prior=people"].map(play), [4449, 4605]);
}

#[test]
fn every_placement_hides_its_known_fleets_from_those_that_learn_and_those_that_do_not() {
    for (placement, signatures) in [
        ("uniform", [4359, 4392]),
        ("sequential", [4418, 4441]),
        ("edges", [4965, 3561]),
        ("spread", [4817, 4450]),
        ("clustered", [4413, 4358]),
        ("elusive", [5872, 4698]),
        ("people", [4480, 4474]),
        ("robust", [4519, 4516]),
    ] {
        let matches = Matches { rules: &Rules::classic(), placement, games: 100, length: 20 };
        assert_eq!(["density", "admiral"].map(|strategy| matches.total(strategy)), signatures, "{placement}");
    }
}
