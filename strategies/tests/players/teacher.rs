//! Strategies that are asked about positions.

use gunnery_engine::{
    Cell, Fleet, Game, History, Keys, PlaceSet, Purpose, Rules, SMALL, Shot, Stream, View, Volley,
};
use gunnery_strategies::{Registry, Teacher};
use proptest::prelude::*;

use crate::{
    cases,
    house_rules::SHIPS,
    matches::{Matches, custom},
};

fn teacher(name: &str, rules: &Rules) -> Teacher {
    Teacher::new(&Registry::new().strategy(name, rules).unwrap(), rules).unwrap()
}

/// The answers and the pending cells before each shot of a game.
fn positions(game: &History) -> Vec<(History, Vec<Cell>)> {
    let (mut history, mut positions) = (History::default(), Vec::new());
    for volley in game.volleys() {
        let cells: Vec<_> = volley.shots().iter().map(|shot| shot.cell()).collect();
        positions.extend((0..cells.len()).map(|called| (history.clone(), cells[..called].to_vec())));
        history.push(volley);
    }
    positions
}

/// The game that a teacher plays on the stream that the strategy had in a match.
fn play(teacher: &mut Teacher, rules: &Rules, fleet: &Fleet, game: u64) -> History {
    let mut stream = Stream::new(Keys::new(1, Purpose::Shots(0), game).next_key());
    let mut game = Game::new(rules, fleet);
    while !game.is_over() {
        let mut volley = Vec::new();
        for _ in 0..game.shots_due() {
            volley.push(teacher.choose(game.history(0), &volley, &mut stream).unwrap());
        }
        game.fire(&volley).unwrap();
    }
    game.history(0).clone()
}

/// Each volley as a set, since a shooter that chooses it whole gives it in no order.
fn volleys(history: &History) -> Vec<Vec<Cell>> {
    let sorted = |volley: Volley<'_>| {
        let mut cells: Vec<_> = volley.shots().iter().map(|shot| shot.cell()).collect();
        cells.sort();
        cells
    };
    history.volleys().map(sorted).collect()
}

fn assert_same_games(name: &str, rules: &Rules, games: u64) {
    let mut teacher = teacher(name, rules);
    for (game, (fleet, own)) in (0..).zip(Matches::single(rules, games).play(name)) {
        assert_eq!(volleys(&play(&mut teacher, rules, &fleet, game)), volleys(&own), "{name} in game {game}");
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    prop_oneof![cases::roomy_rules(), cases::rules_with(SHIPS)]
}

proptest! {
    #![proptest_config(cases::seeded(40))]

    #[test]
    fn a_teacher_plays_the_games_of_a_strategy_that_only_draws_to_break_ties(rules in any_rules()) {
        for name in cases::NAMES.iter().chain(&["admiral:effort=0", "admiral2:effort=0"]) {
            assert_same_games(name, &rules, 2);
        }
    }

    #[test]
    fn earlier_questions_change_no_answer(rules in any_rules()) {
        let games = Matches::single(&rules, 1).play("hunt-target");
        for name in ["parity:smart=true", "density", "admiral", "admiral2"] {
            let (mut forwards, mut backwards) = (teacher(name, &rules), teacher(name, &rules));
            let ask = |teacher: &mut Teacher, (history, pending): &(History, Vec<Cell>)| {
                (teacher.scores(history, pending), teacher.choices(history, pending))
            };
            let positions = positions(&games[0].1);
            let answers: Vec<_> = positions.iter().map(|position| ask(&mut forwards, position)).collect();
            for (position, answer) in positions.iter().zip(&answers).rev().step_by(5) {
                prop_assert_eq!(&backwards.choices(&position.0, &position.1), &answer.1, "{}", name);
                prop_assert_eq!(&ask(&mut backwards, position), answer, "{}", name);
            }
        }
    }
}

#[test]
fn the_admirals_teachers_play_their_games_up_to_the_plan_for_the_last_ship() {
    for rules in Rules::PRESETS.iter().map(|name| Rules::preset(name).unwrap()) {
        for name in ["admiral", "admiral2"] {
            let mut teacher = teacher(name, &rules);
            for (game, (fleet, mut own)) in (0..).zip(Matches::single(&rules, 8).play(name)) {
                let taught = play(&mut teacher, &rules, &fleet, game);
                let alike =
                    volleys(&own).iter().zip(volleys(&taught)).take_while(|(own, it)| *own == it).count();
                let is_alike = alike == own.volleys().len();
                own.truncate(alike);
                let is_planning = rules.full_volley() == 1 && own.sunk().len() + 1 == rules.ships().len();
                assert!(is_alike || is_planning, "{name} in game {game} of {}", rules.name());
            }
        }
    }
}

#[test]
fn a_teacher_follows_volleys_that_do_not_tell_the_order_of_their_shots() {
    let rules = Rules::preset("salvo").unwrap();
    let (mut teacher, mut missed, mut all) = (teacher("admiral2", &rules), 0, 0);
    for (_, game) in Matches::single(&rules, 30).play("admiral2") {
        let starts = positions(&game).into_iter().filter(|(_, pending)| pending.is_empty());
        for ((history, _), volley) in starts.zip(volleys(&game)) {
            missed += usize::from(!teacher.choices(&history, &[]).iter().any(|cell| volley.contains(cell)));
            all += 1;
        }
    }
    // The order of shots that were tied cannot be told.
    assert!(50 * missed < all, "{missed} of {all}");
}

#[test]
fn a_teachers_plan_finds_a_lone_ship_as_soon_as_the_strategys() {
    let rules = custom("7x7", &[3]).build().unwrap();
    for name in ["admiral", "admiral2"] {
        let (mut teacher, games) = (teacher(name, &rules), Matches::single(&rules, 1000).play(name));
        let own: usize = games.iter().map(|(_, history)| history.shots().len()).sum();
        let taught = (0..).zip(&games).map(|(game, (fleet, _))| play(&mut teacher, &rules, fleet, game));
        let taught: usize = taught.map(|history| history.shots().len()).sum();
        assert!(taught < own + 500, "{name}: {taught} against {own}");
    }
}

#[test]
fn a_plan_that_was_ignored_gives_no_shot_where_the_ship_cannot_lie() {
    let rules = custom("6x6", &[3]).build().unwrap();
    for name in ["admiral", "admiral2"] {
        let (mut teacher, mut view) = (teacher(name, &rules), View::<SMALL>::new(&rules));
        for cell in rules.board().cells().take(30) {
            view.hear(Volley::new(&[Shot::miss(cell)], &[]));
            let possible = PlaceSet::within(view.untried(), 3).cover().cells();
            assert!(
                teacher.choices(view.history(), &[]).iter().all(|&cell| possible.contains(cell)),
                "{name}"
            );
        }
    }
}

#[test]
fn exact_chooses_a_likeliest_cell_and_optimal_its_own() {
    let rules = custom("4x4", &[3, 2]).build().unwrap();
    assert_same_games("optimal", &rules, 20);
    let mut teacher = teacher("exact", &rules);
    for (_, game) in Matches::single(&rules, 20).play("exact") {
        for ((history, _), shot) in positions(&game).iter().zip(game.shots()) {
            let (scores, choices) = (teacher.scores(history, &[]), teacher.choices(history, &[]));
            let [own, taught] = [shot.cell(), choices[0]].map(|cell| scores[rules.board().index(cell)]);
            assert!(own > 0.0 && (own - taught).abs() < 1e-9, "{own} against {taught}");
        }
    }
}

#[test]
fn a_finished_game_has_no_choices() {
    for rules in ["classic", "planes", "salvo"].map(|name| Rules::preset(name).unwrap()) {
        let (_, game) = Matches::single(&rules, 1).play("density").remove(0);
        for name in ["random", "admiral2"] {
            assert_eq!(teacher(name, &rules).choices(&game, &[]), []);
        }
    }
}
