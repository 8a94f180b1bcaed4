//! `advise`, through pipes.

use std::io::Write;

use gunnery::{Cell, Fleet, Referee, Rules};

use crate::scratch::{Scratch, assert_says, wait_until};

fn advise(flags: &str, input: &str) -> String {
    Scratch::new().typing(&format!("advise {flags}"), input).success()
}

fn proposals(out: &str) -> Vec<&str> {
    out.lines().filter_map(|line| line.strip_prefix("Fire at ")).collect()
}

#[test]
fn the_odds_follow_the_shots_that_were_made_instead() {
    let out = advise("--board 1x5 --fleet 3", "A1 miss\nA5\nhit\n");
    assert_says(&out, &["Possible: 3 fleets.", "Possible: 2 fleets.", "Possible: 1 fleet."]);
    assert_eq!([proposals(&out)[0], proposals(&out)[2]], ["A3 (100.0%).", "A5 (50.0%)."]);
}

#[test]
fn a_contradiction_is_pointed_out_and_not_recorded() {
    let out = advise("--board 1x5 --fleet 3", "A1 hit\nA5 hit\nA2 sunk\nhistory\n");
    assert_says(
        &out,
        &["A5=hit contradicts the earlier answers", "A2=sunk:3 contradicts", "history\nA1=hit\n"],
    );
}

#[test]
fn undo_returns_to_the_same_advice() {
    let out = advise("", "undo\nmiss\nhit\nundo\nundo\nhistory\n");
    assert_says(&out, &["nothing to undo", "No shots yet."]);
    let fired = proposals(&out);
    assert_eq!([fired[0], fired[1]], [fired[4], fired[3]]);
    assert_ne!(fired[0], fired[1]);
}

#[test]
fn a_mistyped_answer_is_explained() {
    let out = advise("", "mis\nsunk\nK1 hit\nA1 miss\nA1 hit\nA2 A3\nshots 2\n");
    assert_says(
        &out,
        &[
            "not an answer",
            "name the ship",
            "off the board",
            "A1 twice",
            "a turn has 1",
            "one shot at a time",
        ],
    );
    assert_eq!(proposals(&out).len(), 2);
}

#[test]
fn a_volley_shrinks_when_the_person_says_so() {
    let out = advise("--rules salvo-hidden", "m m m m\nm m m m m\nshots 3\nm m m\nshots 9\n");
    assert_says(&out, &["4 answers for 5 shots", "from 1 to 5 shots"]);
    assert_eq!(
        proposals(&out).iter().map(|volley| volley.split(", ").count()).collect::<Vec<_>>(),
        [5, 5, 3, 3]
    );
}

#[test]
fn following_the_advice_sinks_a_real_fleet() {
    let rules = Rules::preset("salvo").unwrap().to_builder().board("7x7".parse().unwrap()).build().unwrap();
    let mut referee = Referee::new(&rules, &Fleet::parse("A1-A5 C2-F2 G5-G7 B7-D7 D4-E4", &rules).unwrap());
    let scratch = Scratch::new();
    let mut child = scratch.converse("advise --rules salvo --board 7x7");
    while referee.afloat() > 0 {
        let turn = referee.history().volleys().len();
        wait_until(|| scratch.read("printed").matches("Answer> ").count() > turn);
        let printed = scratch.read("printed");
        let cells: Vec<Cell> =
            proposals(&printed)[turn].split(' ').filter_map(|word| word.parse().ok()).collect();
        let volley = referee.fire(&cells).unwrap();
        let named = |word, kind| format!("{word} {} ", rules.ship_name(kind));
        let shots = volley
            .shots()
            .iter()
            .map(|shot| shot.ship().map_or("miss ".to_owned(), |kind| named("hit", kind)));
        let answer: String =
            shots.chain(volley.sunk().iter().map(|kind| named("sunk", kind.unwrap()))).collect();
        writeln!(child.stdin.as_ref().unwrap(), "{answer}").unwrap();
    }
    scratch.wait_for("printed", &format!("The fleet is sunk, in {} shots.", referee.history().shots().len()));
    assert!(child.wait().unwrap().success());
}

#[test]
fn it_takes_back_the_history_that_it_printed() {
    for (rules, answers) in [
        ("classic", "C4 hit\nC5 sunk Destroyer\nE5 miss"),
        ("salvo-hidden", "A1 A2 A3 B5 C7 hit hit miss miss miss sunk Destroyer\nE5 F6 G7 H8 m m m h"),
    ] {
        let history = |input: &str| {
            let ran =
                Scratch::new().typing(&format!("advise --rules {rules}"), format!("{input}\nhistory\n"));
            let printed =
                ran.out.lines().rev().find_map(|line| line.split(' ').find(|word| word.contains("=miss")));
            printed.unwrap_or_else(|| panic!("{ran:?}")).to_owned()
        };
        let printed = history(answers);
        assert_eq!(history(&printed), printed);
        assert_eq!(history(&format!("{printed}\nundo\n{printed}")), printed);
        // A line that fails part of the way changes nothing.
        assert_eq!(history(&format!("{printed}\nJ1=miss,J2=sunk:Carrier,J3=miss")), printed);
    }
}
