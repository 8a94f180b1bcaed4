use gunnery_engine::{
    Answers, Attack, Debrief, Fleet, History, Key, Posterior, Rules, Shot, Touching, Turns, Volley,
};
use gunnery_strategies::{Registry, weakness};

use crate::{
    admiral::{assert_finishes_everywhere, assert_scores_change_no_shot, difference},
    matches::{Matches, custom},
};

#[test]
fn it_finishes_games_under_every_setting_and_on_odd_boards() {
    assert_finishes_everywhere("admiral2");
}

#[test]
fn asking_for_its_scores_changes_no_shot() {
    assert_scores_change_no_shot("admiral2");
}

#[test]
fn it_beats_density_where_the_older_names_collapse_and_they_say_so() {
    let preset = |name| Rules::preset(name).unwrap().to_builder();
    for (rules, poor) in [
        (preset("russian").answers(Answers::Hit), "admiral"),
        (preset("russian").turns(Turns::Salvo), "admiral:effort=0"),
        (custom("8x8", &[1; 4]).touching(Touching::None).answers(Answers::Hit), "Admiral"),
        (preset("german").turns(Turns::Salvo), "density"),
    ] {
        let rules = rules.build().unwrap();
        let (mean, error) = difference(&rules, 150, ["admiral2", "density:volley=top"]);
        assert!(mean < -2.0 * error, "{rules:?}: {mean} ± {error}");
        assert!(weakness(poor, &rules).is_some() && weakness("admiral2", &rules).is_none(), "{rules:?}");
    }
    for preset in ["classic", "paper", "hasbro", "salvo", "salvo-hidden"] {
        let rules = Rules::preset(preset).unwrap();
        assert_eq!(["admiral", "density"].map(|name| weakness(name, &rules)), [None; 2], "{preset}");
    }
}

#[test]
fn it_follows_more_hits_than_it_can_explain_exactly() {
    let lengths: Vec<_> = (0..30).map(|ship| 2 + ship % 7).collect();
    let rules = custom("22x22", &lengths).answers(Answers::Hit).build().unwrap();
    let matches = Matches { rules: &rules, placement: "sequential", games: 3, length: 1 };
    assert!(matches.total("admiral2") < matches.total("density"));
}

#[test]
fn it_plays_a_solved_board_nearly_as_well_as_the_solver() {
    // Without its search it would need 0.14 shots more than the optimum.
    let rules = custom("4x4", &[3, 2]).build().unwrap();
    let mean = Matches::single(&rules, 20_000).mean("admiral2");
    assert!(mean < 2311.0 / 264.0 + 0.05, "{mean}");
}

#[test]
fn it_hunts_a_lone_ship_of_two_as_well_as_density() {
    let rules = custom("5x9", &[2]).build().unwrap();
    // Each key plays against every place, which leaves little luck.
    let mean = |name| {
        let gunner = Registry::new().strategy(name, &rules).unwrap().gunner(&rules).unwrap();
        let (mut attack, mut shots) = (Attack::new(&rules, gunner), Vec::new());
        for key in 0..10 {
            for place in rules.board().places(2) {
                let fleet = Fleet::parse(&place.to_string(), &rules).unwrap();
                attack.begin(&fleet, Key::new([key, 2, 3, 4])).unwrap();
                attack.finish().unwrap();
                shots.push(attack.score().shots as f64);
            }
        }
        shots.iter().sum::<f64>() / shots.len() as f64
    };
    // On the wrong lattice it would need 0.12 shots more.
    let (ours, density) = (mean("admiral2"), mean("density"));
    assert!(ours < density + 0.05, "{ours} against {density}");
}

#[test]
fn its_scores_are_close_to_the_exact_chances() {
    for (preset, touching) in
        [("classic", Touching::Any), ("classic", Touching::Corners), ("russian", Touching::None)]
    {
        let rules = Rules::preset(preset).unwrap().to_builder().board("9x9".parse().unwrap());
        let rules = rules.touching(touching).build().unwrap();
        let (_, history) = Matches::single(&rules, 1).play("density").remove(0);
        let mut heard = History::default();
        history.volleys().take(18).for_each(|volley| heard.push(volley));
        let exact = Posterior::exact(&rules, &heard, &Default::default()).unwrap();
        let mut gunner = Registry::new().strategy("admiral2", &rules).unwrap().gunner(&rules).unwrap();
        for (cell, chance) in rules.board().cells().zip(gunner.scores(&heard).unwrap()) {
            let is_tried = heard.shots().iter().any(|shot| shot.cell() == cell);
            let exact = if is_tried { 0.0 } else { exact.probability(cell) };
            assert!((chance - exact).abs() < 0.06, "{preset}, {touching}, {cell}: {chance} for {exact}");
        }
    }
}

#[test]
fn it_learns_more_than_admiral_from_a_hider_that_keeps_ships_apart() {
    let matches = Matches { rules: &Rules::classic(), placement: "elusive", games: 600, length: 100 };
    assert!(matches.mean("admiral2:effort=0") < matches.mean("admiral:effort=0") - 0.5);
}

#[test]
fn it_recovers_when_ships_that_always_kept_apart_touch() {
    let rules = Rules::classic();
    let gunner = Registry::new().strategy("admiral2", &rules).unwrap().gunner(&rules).unwrap();
    let mut attack = Attack::new(&rules, gunner);
    let apart = Matches { rules: &rules, placement: "spread", games: 20, length: 1 }.play("random");
    let touching = Fleet::parse("D3-D7 E3-E6 F3-F5 C3-C5 F6-F7", &rules).unwrap();
    for fleet in apart.iter().map(|(fleet, _)| fleet).chain([&touching]) {
        attack.begin(fleet, Key::new([1, 2, 3, 4])).unwrap();
        attack.finish().unwrap();
        let (gunner, history) = attack.parts();
        gunner.end_game(&Debrief::default().with_attack(fleet, history)).unwrap();
    }
    assert!(attack.score().shots < 65, "{:?}", attack.score());
}

#[test]
fn answers_that_no_fleet_could_give_still_get_a_legal_shot() {
    let rules = Rules::classic();
    let mut history = History::default();
    history.push(Volley::new(&[Shot::hit("A1".parse().unwrap(), None)], &[]));
    for cell in ["A2", "B1"] {
        history.push(Volley::new(&[Shot::miss(cell.parse().unwrap())], &[]));
    }
    let (mut gunner, mut cells) =
        (Registry::new().strategy("admiral2", &rules).unwrap().gunner(&rules).unwrap(), Vec::new());
    gunner.aim(&history, 1, &mut cells).unwrap();
    assert!(history.shots().iter().all(|shot| cells != [shot.cell()]));
}
