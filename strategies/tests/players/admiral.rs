use gunnery_engine::{Answers, Attack, History, Keys, Purpose, Rules, Touching, Turns};
use gunnery_strategies::Registry;

use crate::matches::{Matches, custom};

const QUICK: &str = "admiral:effort=0";

/// The mean of one strategy's turns less another's on the same fleets, and its standard error.
pub fn difference(rules: &Rules, games: u64, [one, other]: [&str; 2]) -> (f64, f64) {
    let turns = |name| {
        Matches::single(rules, games).play(name).into_iter().map(|(_, shots)| shots.volleys().len() as f64)
    };
    let differences: Vec<_> = turns(one).zip(turns(other)).map(|(one, other)| one - other).collect();
    let mean = differences.iter().sum::<f64>() / games as f64;
    (mean, differences.iter().map(|each| (each - mean).powi(2)).sum::<f64>().sqrt() / games as f64)
}

#[test]
fn it_finishes_games_under_every_setting_and_on_odd_boards() {
    assert_finishes_everywhere("admiral");
}

pub fn assert_finishes_everywhere(strategy: &str) {
    let boards = [
        ("1x1", &[1][..]),
        ("1x9", &[3, 3, 1]),
        ("10x10", &[5, 4, 3, 3, 2]),
        ("5x13", &[4, 2, 2, 1]),
        ("26x26", &[26, 2]),
    ];
    for (board, lengths) in boards {
        for (&touching, &answers) in
            Touching::ALL.iter().flat_map(|one| Answers::ALL.iter().map(move |other| (one, other)))
        {
            for turns in [Turns::Single, Turns::Salvo] {
                let rules =
                    custom(board, lengths).touching(touching).answers(answers).turns(turns).build().unwrap();
                for (fleet, history) in
                    (Matches { rules: &rules, placement: "edges", games: 4, length: 4 }).play(strategy)
                {
                    let hits = history.shots().iter().filter(|shot| shot.is_hit()).count();
                    assert_eq!(hits, rules.ship_cells(), "{fleet} under {rules:?}");
                }
            }
        }
    }
}

#[test]
fn it_beats_density_on_classic_and_in_salvo() {
    for (preset, games) in [("classic", 3_000), ("salvo", 500), ("salvo-hidden", 500)] {
        let (mean, error) = difference(&Rules::preset(preset).unwrap(), games, [QUICK, "density"]);
        assert!(mean < -2.0 * error, "{preset}: {mean} ± {error}");
    }
}

#[test]
fn it_is_no_worse_than_density_on_small_boards() {
    for (board, lengths) in [("4x4", &[2, 2][..]), ("4x5", &[3, 2]), ("6x6", &[3, 3, 2, 2])] {
        let (mean, error) = difference(&custom(board, lengths).build().unwrap(), 3_000, [QUICK, "density"]);
        assert!(mean < 2.0 * error, "{board}: {mean} ± {error}");
    }
}

#[test]
#[ignore = "slow"]
fn it_is_no_worse_than_density_on_any_preset() {
    for preset in Rules::PRESETS {
        let (mean, error) = difference(&Rules::preset(preset).unwrap(), 10_000, ["admiral", "density"]);
        assert!(mean < 2.0 * error, "{preset}: {mean} ± {error}");
    }
}

#[test]
fn it_learns_a_habit_and_loses_little_where_there_is_none() {
    let rules = &Rules::classic();
    for (placement, rival, margin) in [
        ("edges", "density", -3.0),
        ("elusive", "density", -3.0),
        ("uniform", "admiral:effort=0,learn=false", 0.2),
    ] {
        let matches = Matches { rules, placement, games: 500, length: 100 };
        assert!(matches.mean(QUICK) < matches.mean(rival) + margin, "{placement}");
    }
}

#[test]
fn what_it_learns_ends_with_the_match() {
    let matches = Matches { rules: &Rules::classic(), placement: "edges", games: 30, length: 10 };
    let (learning, forgetful) = (matches.play(QUICK), matches.play("admiral:effort=0,learn=false"));
    assert!([0, 10, 20].iter().all(|&first| learning[first] == forgetful[first]));
    assert_ne!(learning[29], forgetful[29]);
}

#[test]
fn asking_for_its_scores_changes_no_shot() {
    assert_scores_change_no_shot("admiral");
}

pub fn assert_scores_change_no_shot(strategy: &str) {
    let rules = Rules::classic();
    let mut gunner = Registry::new().strategy(strategy, &rules).unwrap().gunner(&rules).unwrap();
    let mut attack =
        Attack::new(&rules, Registry::new().strategy(strategy, &rules).unwrap().gunner(&rules).unwrap());
    for ((fleet, _), key) in
        Matches::single(&rules, 10).play("random").into_iter().zip(Keys::new(2, Purpose::Shots(0), 0))
    {
        attack.begin(&fleet, key).unwrap();
        attack.finish().unwrap();
        gunner.begin_game(key).unwrap();
        let mut heard = History::default();
        for volley in attack.history().volleys() {
            let (scores, mut cells) = (gunner.scores(&heard).unwrap(), Vec::new());
            gunner.aim(&heard, 1, &mut cells).unwrap();
            assert_eq!(cells, [volley.shots()[0].cell()]);
            assert!(scores[rules.board().index(cells[0])] > 0.0);
            heard.push(volley);
        }
    }
}

#[test]
fn the_formula_options_hold_on_any_rules_and_default_to_the_stage() {
    const FULL: &str = "small=1.5,wounded=0.35,cover=0.35,lattice=0.12";
    let play = |rules, options: &str| Matches::single(rules, 100).play(&format!("{QUICK},{options}"));
    let (classic, small) = (&Rules::classic(), &custom("6x6", &[4, 3, 2]).build().unwrap());
    assert!(play(classic, FULL) == play(classic, "small=auto"));
    assert!(play(classic, "stage=cover,small=0,wounded=1,cover=0,lattice=0") == play(classic, "stage=odds"));
    // A small board is played by the odds alone, unless an option says otherwise.
    for option in FULL.split(',').chain(["small=2.25", "wounded=0"]) {
        assert!(play(small, option) != play(small, "stage=odds"), "{option}");
    }
}

#[test]
fn a_bad_option_is_refused_with_its_range() {
    for (name, advice) in [
        ("admiral:effort=3", "from 0 to 2"),
        ("admiral:small=nan", "from 0 to 3, or auto"),
        ("admiral:stage=x", "odds, small"),
    ] {
        let error = Registry::new().strategy(name, &Rules::classic()).unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
    }
}
