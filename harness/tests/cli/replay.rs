//! `replay` shows the very games that the other commands played.

use serde_json::Value;

use crate::scratch::{Scratch, assert_says};

fn replay(scratch: &Scratch, words: &str) -> Value {
    serde_json::from_str(&scratch.succeed(&format!("replay {words} --format json")).out).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn a_solo_game_has_the_fleet_shots_and_turns_of_its_row() {
    for flags in ["--rules salvo", "--seed 9", "--placement elusive --match-length 4"] {
        let scratch = Scratch::new();
        scratch.succeed(&format!("run parity density {flags} --games 700 --per-game --out it"));
        for row in scratch.rows("it/games.csv").iter().step_by(233) {
            let game = replay(&scratch, &format!("{} --game {} {flags}", row["strategy"], row["game"]));
            let ends = |ship: &Value| {
                let cells: Vec<_> = list(&ship["cells"]).iter().map(|cell| cell.as_str().unwrap()).collect();
                format!("{}-{}", cells[0], cells[cells.len() - 1])
            };
            assert_eq!(
                list(&game["targets"][0]).iter().map(ends).collect::<Vec<_>>().join(" "),
                row["fleet"]
            );
            let volleys = list(&game["volleys"]);
            let shots: usize = volleys.iter().map(|volley| list(&volley["shots"]).len()).sum();
            assert_eq!([shots, volleys.len()].map(|n| n.to_string()), [&*row["shots"], &*row["turns"]]);
        }
    }
}

#[test]
fn a_duel_has_the_winner_of_its_row() {
    for rules in ["classic", "salvo", "russian"] {
        let scratch = Scratch::new();
        let names = ["parity", "hunt-target"];
        scratch.succeed(&format!(
            "tournament parity hunt-target --rules {rules} --games 12 --per-game --out it"
        ));
        for row in scratch.rows("it/games.csv") {
            let order = if row["first_mover"] == names[0] { names } else { [names[1], names[0]] };
            let game =
                replay(&scratch, &format!("{} --rules {rules} --game {}", order.join(" "), row["game"]));
            let last = list(&game["volleys"]).last().unwrap()["player"].as_u64().unwrap();
            assert_eq!(order[last as usize], row["winner"], "{rules} {row:?}");
        }
    }
}

#[test]
fn json_gives_only_the_names_that_the_rules_do() {
    let scratch = Scratch::new();
    for (answers, ship, sunk) in [
        ("hit", "null", "[]"),
        ("sunk", "null", "[null]"),
        ("sunk-name", "null", r#"["1"]"#),
        ("hit-name", r#""1""#, r#"["1"]"#),
    ] {
        let game = replay(&scratch, &format!("random --board 1x1 --fleet 1 --answers {answers}"));
        let volley =
            format!(r#"{{"player":0,"shots":[{{"cell":"A1","hit":true,"ship":{ship}}}],"sunk":{sunk}}}"#);
        let wanted =
            format!(r#"{{"game":0,"targets":[[{{"name":"1","cells":["A1"]}}]],"volleys":[{volley}],"#);
        assert!(game.to_string().starts_with(&wanted), "{game}");
        assert_eq!([&game["players"][0], &game["rules"]["answers"]], ["random", answers]);
    }
}

#[test]
fn json_has_the_scores_behind_each_shot_if_asked() {
    let scratch = Scratch::new();
    let game = replay(&scratch, "density --board 1x3 --fleet 2 --scores");
    let scores: Vec<_> = list(&game["volleys"][0]["scores"]).iter().map(|it| it.as_f64().unwrap()).collect();
    assert_eq!(scores, [scores[0], 2.0 * scores[0], scores[0]]);
    assert!(scores[0] > 0.0 && replay(&scratch, "density")["volleys"][0].get("scores").is_none());
}

#[test]
fn a_drawn_duel_shows_both_boards() {
    let drawn = Scratch::new().succeed("replay random parity --board 1x1 --fleet 1").out;
    assert_says(&drawn, &["random fires at", "parity fires at", "A1=sunk:1", "[X]"]);
}
