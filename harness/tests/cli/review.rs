//! `review` reads games in each form, and grades them alike.

use crate::scratch::{Scratch, assert_says, column, number};

const SMALL: &str = "--board 5x5 --fleet 3,2";

/// The table without its players' names.
fn grades(scratch: &Scratch, words: &str) -> Vec<String> {
    let table = scratch.succeed(&format!("review {words} --format csv")).out;
    table.lines().map(|line| line.split_once(',').unwrap().1.to_owned()).collect()
}

#[test]
fn a_game_gets_the_same_grades_in_every_form_and_on_any_threads() {
    for rules in [
        SMALL,
        "--board 5x5 --fleet 3,2,2 --turns salvo --answers hit-name --wrecks shown",
        "--board 5x5 --fleet HX/X.,2 --answers sunk --wrecks shown --blocked C3 --turns again-on-hit",
        "--board 4x5 --fleet HXX,HX --answers hit",
    ] {
        let scratch = Scratch::new();
        scratch.succeed(&format!("run hunt-target {rules} --games 1 --per-shot --out it"));
        scratch.write("game.json", scratch.succeed(&format!("replay hunt-target {rules} --format json")).out);
        let table = scratch.succeed("review it --format csv --threads 1").out;
        let volleys =
            column(&table, "cell").into_iter().zip(column(&table, "answer")).map(|(cells, answer)| {
                let mut cells = cells.split('+');
                let parts = answer
                    .split('+')
                    .map(|part| cells.next().map_or(part.to_owned(), |cell| format!("{cell}={part}")));
                parts.collect::<Vec<_>>().join("+")
            });
        let shots = volleys.collect::<Vec<_>>().join(",");
        scratch.write("games.txt", format!("\u{feff}# mine\r\n\r\n\"Ada: {shots}\",,\r\n"));
        scratch.write("sheet.csv", scratch.read("it/shots.csv").replace(',', ";").replace('\n', "\r\n"));

        let wanted = grades(&scratch, "it/shots.csv --threads 3");
        assert_eq!(wanted.len(), table.lines().count());
        for source in [
            "game.json",
            &format!("games.txt {rules}"),
            &format!("sheet.csv {rules}"),
            &format!("--shots {shots} {rules}"),
        ] {
            assert_eq!(grades(&scratch, source), wanted, "{source}");
        }
    }
}

#[test]
fn the_tables_add_up_and_tell_skill_from_luck() {
    let scratch = Scratch::new();
    scratch.succeed(&format!("run admiral2 random {SMALL} --games 9 --per-shot --per-game --out it"));
    assert_says(
        &scratch.succeed("review it --games 6 --out it").out,
        &["clearly lost shots", "<*>", "mean_adjusted_shots"],
    );
    assert!(
        scratch
            .read("it/review.csv")
            .starts_with("player,game,shot,cell,answer,probability,best_cell,shots_lost,std_err\n")
    );
    assert!(scratch.read("it/reviewed.csv").starts_with("player,game,shots,luck,adjusted_shots\n"));
    assert!(scratch.rows("it/review.csv").iter().all(|row| number(row, "std_err") <= 0.25));
    let rows = scratch.rows("it/reviewed.csv");
    assert_eq!(rows.len(), 12);
    for (row, played) in rows.iter().zip(scratch.rows("it/games.csv")) {
        assert_eq!((&row["player"], &row["shots"]), (&played["strategy"], &played["shots"]));
        assert!((number(row, "luck") + number(row, "adjusted_shots") - number(row, "shots")).abs() < 1e-9);
        assert_eq!(number(row, "adjusted_shots") < 12.0, row["player"] == "admiral2", "{row:?}");
    }
    scratch.succeed("verify it");

    let saved = scratch.read("it/review.csv");
    scratch.fail("review it --game 0 --out it", 2, "--force");
    assert_eq!(scratch.read("it/review.csv"), saved);
    let one = scratch.succeed("review it --game 4 --player random --format csv").out;
    assert!(saved.contains(one.split_once('\n').unwrap().1));
}

#[test]
fn both_sides_of_a_duel_are_graded_under_its_own_rules() {
    let scratch = Scratch::new();
    scratch.write(
        "duel.json",
        scratch.succeed(&format!("replay density random {SMALL} --turns salvo --format json")).out,
    );
    let ran = scratch.succeed("review duel.json --out it");
    assert_says(&ran.err, &["1 game did not end"]);
    assert_eq!(column(&scratch.read("it/reviewed.csv"), "player"), ["density", "random"]);
    scratch.fail("review duel.json --rules classic", 2, "was played under the rules");
}

#[test]
fn a_game_that_cannot_have_been_played_is_refused_by_its_place() {
    let scratch = Scratch::new();
    scratch.write("games.txt", "E5=miss\n\nA1=hit,A2=miss,B1=miss\n");
    scratch
        .write("gap.csv", "strategy,game,shot,turn,cell,hit,ship,sunk\nme,0,1,1,A1,0,,\nme,0,3,3,A3,0,,\n");
    scratch
        .write("salvo.csv", "strategy,game,shot,turn,cell,hit,ship,sunk\nme,0,1,1,A1,0,,\nme,0,2,1,A3,0,,\n");
    scratch.write("many.txt", "E5=miss\n".repeat(10_001));
    scratch.write("empty.txt", "# nothing\n");
    scratch.write("other.json", "{\"volleys\": 3}");
    for (words, message) in [
        ("games.txt", "games.txt, line 3: no fleet explains shot 3, B1=miss"),
        ("games.txt --game 2", "run from 0 to 1"),
        ("games.txt --player me", "no player is named \"me\""),
        ("gap.csv", "game 0 of me has a shot 3 where shot 2 is due"),
        ("salvo.csv", "a volley has at most 1 shot"),
        ("many.txt", "at most 10,000"),
        ("empty.txt", "holds no game"),
        ("other.json", "not the JSON of replay"),
        ("missing.txt", "cannot read"),
        (".", "--per-shot"),
        ("--shots ,", "no shot to review"),
        ("--shots E5=miss --std-err 0", "--std-err must be"),
        ("--shots A1=sunk,A2=miss --board 1x3 --fleet 1", "shot 2 comes after the last ship sank"),
    ] {
        scratch.fail(&format!("review {words}"), 2, message);
    }
}
