use serde_json::{Value, json};

use super::*;

const FLEET: &str = "A1-A5 B1-B4 C1-C3 D1-D3 E1-E2";

fn ask_of(
    engine: &mut Engine,
    rules: &str,
    ask: &str,
    mut request: Value,
) -> std::result::Result<Value, String> {
    (request["rules"], request["ask"]) = (rules.into(), ask.into());
    let mut reply: Value = serde_json::from_str(&engine.answer(&request.to_string(), &|_, _| {})).unwrap();
    reply["error"].as_str().map(str::to_owned).map_or_else(|| Ok(reply["value"].take()), Err)
}

fn ask(rules: &str, ask: &str, request: Value) -> std::result::Result<Value, String> {
    ask_of(&mut Engine::default(), rules, ask, request)
}

fn labels(rules: &str, shots: &str, cell: usize, word: &str) -> std::result::Result<Vec<String>, String> {
    let request = json!({ "shots": shots, "volley": [{ "cell": cell, "word": word }], "isCutShort": false });
    let choices = ask(rules, "answer", request)?;
    Ok(choices.as_array().unwrap().iter().map(|it| it["label"].as_str().unwrap().to_owned()).collect())
}

#[test]
fn a_sinking_is_offered_with_each_name_and_wreck_that_fits() {
    assert_eq!(labels("classic", "A1=hit", 1, "sunk").unwrap(), ["A2=sunk:Destroyer"]);
    assert_eq!(
        labels("classic", "A1=hit,A2=hit", 2, "sunk").unwrap(),
        ["A3=sunk:Cruiser", "A3=sunk:Submarine", "A3=sunk:Destroyer"]
    );
    assert_eq!(
        labels("fleet = [2, 4]\nwrecks = 'shown'", "B1=hit,B3=hit", 11, "sunk").unwrap(),
        ["B2=sunk:2@B1-B2", "B2=sunk:2@B2-B3"]
    );
}

#[test]
fn an_impossible_answer_says_why() {
    assert_eq!(
        labels("classic", "", 0, "sunk").unwrap_err(),
        "no ship can have been sunk at A1, given the answers before it"
    );
    assert!(
        labels("classic", "A1=hit,A2=miss", 10, "miss")
            .unwrap_err()
            .starts_with("no fleet explains shot 3, B1=miss")
    );
    assert!(labels("classic", "A1=miss", 0, "miss").unwrap_err().contains("fired at before"));
}

#[test]
fn a_volley_is_kept_until_it_is_whole_or_cut_short() {
    let volley = json!([{ "cell": 0, "word": "miss" }, { "cell": 1, "word": "hit" }]);
    let so_far = ask("salvo", "answer", json!({ "volley": volley, "isCutShort": false })).unwrap();
    assert_eq!(so_far[4]["label"], "Destroyer");
    let ended = ask("salvo", "answer", json!({ "volley": so_far[4]["volley"], "isCutShort": true })).unwrap();
    assert_eq!(ended[0]["shots"], "A1=miss+A2=hit:Destroyer");
    assert_eq!(ask("salvo", "position", json!({ "shots": ended[0]["shots"] })).unwrap()["due"], 2);
}

#[test]
fn rules_come_back_from_the_editor_as_they_went_in() {
    let own = "name = 'x'\nblocked = 'A1,C3'\nturns = 'salvo'\nsalvo_size = 2\nfleet = [{ name = '<b>', shape = 'HX/X.' }, 3]";
    for source in Rules::PRESETS.iter().chain([&own, &"preset = 'paper'\nboard = '9x9'"]) {
        let described = ask(source, "rules", json!({})).unwrap();
        assert_eq!(ask("classic", "editRules", json!({ "draft": described["draft"] })).unwrap(), described);
    }
}

#[test]
fn the_editor_refuses_a_fleet_that_does_not_fit_without_naming_a_file() {
    let mut draft = ask("classic", "rules", json!({})).unwrap()["draft"].take();
    (draft["rows"], draft["columns"]) = (3.into(), 3.into());
    let error = ask("classic", "editRules", json!({ "draft": draft })).unwrap_err();
    assert!(error.contains("3x3") && !error.contains("line"), "{error}");
}

#[test]
fn a_match_is_the_same_move_by_move_as_replayed_and_hides_the_fleet_until_it_ends() {
    let opponent = json!({ "strategy": "admiral2", "placement": "uniform", "learns": true, "seed": 3 });
    let (mut engine, mut moves) = (Engine::default(), vec![json!({ "fleet": FLEET })]);
    let mut duel = |moves: &[Value]| {
        ask_of(&mut engine, "classic", "duel", json!({ "opponent": opponent, "moves": moves }))
    };
    let mut game = duel(&moves).unwrap();
    while game["result"].is_null() {
        assert!(game["own"]["target"].is_null());
        moves.push(json!({ "cells": [moves.len() - 1] }));
        game = duel(&moves).unwrap();
    }
    assert_eq!((&game["result"], &game["score"]["losses"]), (&json!("lost"), &json!(1)));
    assert_eq!(game["own"]["target"].as_array().unwrap().len(), 5);
    moves.push(json!({ "fleet": FLEET }));
    let second = duel(&moves).unwrap();
    assert_eq!((&second["game"], &second["rival"]["count"]), (&json!(2), &json!(1)));
    assert_eq!(ask("classic", "duel", json!({ "opponent": opponent, "moves": moves })).unwrap(), second);
}

#[test]
fn an_illegal_fleet_names_its_ships_at_fault() {
    let mut ships = ask("classic", "hide", json!({ "placement": "uniform", "seed": 1 })).unwrap();
    assert!(ask("classic", "arrange", json!({ "ships": ships })).unwrap()["fleet"].is_string());
    ships[3] = ships[2].clone();
    assert_eq!(ask("classic", "arrange", json!({ "ships": ships })).unwrap()["faulty"], json!([2, 3]));
}

#[test]
fn a_review_has_the_figures_of_the_command() {
    let (source, shots) = ("board = '4x4'\nfleet = [3, 2]", "A1=miss,B2=hit");
    let page = ask(source, "review", json!({ "shots": shots })).unwrap();
    let games = gunnery_experiments::GamesSource::Shots(vec![shots.to_owned()]);
    let review = gunnery_experiments::Review {
        rules: rules::read(source).ok(),
        ..gunnery_experiments::Review::of(games)
    };
    let luck = review.run(|_| true).unwrap().games[0].1.luck();
    assert!((page["luck"].as_f64().unwrap() - luck).abs() < 1e-12, "{page}");
}

#[test]
fn wrecks_in_another_order_are_no_other_choice() {
    let rules = "board = '8x8'\nfleet = [1, 1, 1, 1, 1]\nturns = 'salvo'\nwrecks = 'shown'\nanswers = 'sunk'";
    let volley = [0, 2, 4, 6, 16].map(|cell| json!({ "cell": cell, "word": "sunk" }));
    let choices = ask(rules, "answer", json!({ "volley": volley, "isCutShort": false })).unwrap();
    assert_eq!(choices.as_array().unwrap().len(), 1, "{choices}");
}

#[test]
fn a_game_whose_answers_hide_the_end_goes_on_until_it_must_be_over() {
    let rules = "board = '5x5'\nfleet = ['HXX']\nanswers = 'hit'";
    let due = |shots| ask(rules, "position", json!({ "shots": shots })).unwrap()["due"].take();
    assert_eq!([due("C3=hit"), due("C2=hit,C1=hit,C3=hit")], [1, 0]);
    let review = ask(rules, "review", json!({ "shots": "C3=hit" })).unwrap();
    assert!(review["caveats"].to_string().contains("a game that may be over is taken to be"));
}
