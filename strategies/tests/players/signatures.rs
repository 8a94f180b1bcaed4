//! Pins the seeded games. If a number here changes, stored results no longer repeat: give the new play a new name.

use gunnery_engine::{Rules, RulesBuilder, Touching, Turns, Wrecks};
use gunnery_strategies::training::Regime;

use crate::{
    house_rules::shaped,
    matches::{Matches, custom},
};

/// The shots of the first 100 games of seed 1, under each of `Rules::PRESETS`. `gunnery bench` prints the same.
const SIGNATURES: [(&str, [usize; 8]); 15] = [
    ("random", [9549, 6125, 9549, 9715, 9715, 9580, 9751, 7701]),
    ("hunt-target", [6806, 5378, 6806, 7250, 7250, 9356, 9291, 5423]),
    ("hunt-target:smart=true", [5798, 5265, 5798, 6945, 6885, 6052, 5523, 4147]),
    ("parity", [6180, 5374, 6180, 6640, 6640, 9323, 8878, 5358]),
    ("parity:smart=true", [5100, 5157, 5100, 6195, 6225, 6055, 5386, 3844]),
    ("density", [4359, 4863, 4493, 5290, 5520, 5738, 5076, 1668]),
    ("density:volley=top", [4359, 4863, 4493, 5430, 5645, 5738, 5076, 1668]),
    ("admiral:effort=0", [4398, 5160, 4310, 5035, 5070, 5763, 4953, 1293]),
    ("admiral", [4392, 5161, 4313, 5035, 5070, 5763, 4953, 1293]),
    ("admiral:effort=2", [4366, 5160, 4323, 5035, 5070, 5763, 4946, 1293]),
    ("admiral2:effort=0", [4371, 5058, 4363, 4915, 4990, 5480, 4707, 1293]),
    ("admiral2", [4335, 5058, 4362, 4915, 4990, 5483, 4688, 1236]),
    ("admiral2:effort=2", [4323, 5056, 4360, 4915, 4990, 5497, 4719, 1257]),
    ("exact", [4320, 4985, 4319, 5205, 5090, 5461, 4729, 1409]),
    ("robust", [4656, 5029, 4468, 5205, 5190, 5625, 4800, 1437]),
];

#[test]
fn every_strategy_plays_its_known_games_under_every_preset() {
    for (strategy, signatures) in SIGNATURES {
        let play = |preset: &&str| Matches::single(&Rules::preset(preset).unwrap(), 100).total(strategy);
        assert_eq!(Rules::PRESETS.iter().map(play).collect::<Vec<_>>(), signatures, "{strategy}");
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
