//! The `file` placement.

use crate::scratch::Scratch;

const RUN: &str = "run random --board 4x5 --fleet 3,2 --placement file:path=fleets.csv --games 3 --per-game";

fn fleets(scratch: &Scratch, folder: &str) -> Vec<String> {
    scratch.rows(&format!("{folder}/games.csv")).iter().map(|row| row["fleet"].clone()).collect()
}

#[test]
fn fleets_are_read_as_people_save_them_and_played_in_turn() {
    for text in [
        "A1-A3 C4-D4\nB5-D5 A1-A2\n",
        "\u{feff}My fleets\r\n\r\n1. a3-a1, c4-d4\r\n2. b5-d5, a1-a2 # a corner\r\n",
        "note;fleet\nfirst;A1-A3 C4-D4\n;\nsecond;\"B5-D5 A1-A2\"\n",
        "Ship 1: A1 across\nShip 2: C4 down\n\nA1 A2\nB5 C5 D5\n",
        "###..\n.....\n...#.\n...#.\n\n##...\n....#\n....#\n....#\n",
        "2\t3\nC4-D4\tA1-A3\nA1-A2\tB5-D5\n",
    ] {
        let scratch = Scratch::new();
        scratch.write("fleets.csv", text);
        scratch.succeed(&format!("{RUN} --out it"));
        assert_eq!(fleets(&scratch, "it"), ["A1-A3 C4-D4", "B5-D5 A1-A2", "A1-A3 C4-D4"], "{text}");
    }
}

#[test]
fn a_games_csv_gives_each_fleet_once() {
    let scratch = Scratch::new();
    scratch.succeed("run random parity --games 9 --per-game --out first");
    scratch
        .succeed("run random parity --games 9 --per-game --out again --placement file:path=first/games.csv");
    assert_eq!(scratch.read("first/games.csv"), scratch.read("again/games.csv"));
}

#[test]
fn two_games_csv_joined_give_the_fleets_of_both() {
    let scratch = Scratch::new();
    scratch.succeed("run random --games 3 --per-game --out a");
    scratch.succeed("run random --games 3 --per-game --out b --seed 2");
    scratch.write("both.csv", scratch.read("a/games.csv") + &scratch.read("b/games.csv"));
    scratch.succeed("run random --games 6 --per-game --out both --placement file:path=both.csv");
    assert_eq!(fleets(&scratch, "both"), [fleets(&scratch, "a"), fleets(&scratch, "b")].concat());
}

#[test]
fn the_json_of_a_replay_gives_its_fleet() {
    let scratch = Scratch::new();
    scratch.write("game.json", scratch.succeed("replay random --format json").success());
    scratch.succeed("run random --games 1 --per-game --out first");
    scratch.succeed("run random --games 1 --per-game --out again --seed 2 --placement file:path=game.json");
    assert_eq!(fleets(&scratch, "again"), fleets(&scratch, "first"));
}

#[test]
fn an_illegal_fleet_is_named_with_its_line_and_reason() {
    let scratch = Scratch::new();
    for (fleet, reason) in [("A1-A3 A3-B3", "overlaps"), ("A1-A3 D4-E4", "board"), ("A1-A3", "2")] {
        scratch.write("fleets.csv", format!("A1-A3 C4-D4\n\n{fleet}\n"));
        scratch.run(RUN).fails(2, &["fleets.csv, line 3", reason]);
    }
    scratch.write("fleets.csv", "fleet\n");
    scratch.fail(RUN, 2, "holds no fleets");
}

#[test]
fn the_options_say_how_cells_are_read() {
    let scratch = Scratch::new();
    scratch.write("fleets.csv", "A1-C1 E3-E4\n");
    scratch.run(RUN).fails(2, &["fleets.csv, line 1", "legal with letters=columns"]);
    let with = |options: &str| RUN.replace("fleets.csv", &format!("fleets.csv,{options}"));
    scratch.succeed(&format!("{} --out it", with("letters=columns")));
    assert_eq!(fleets(&scratch, "it"), ["A1-A3 C5-D5"; 3]);
    scratch.fail(&with("numbers=row-column"), 2, "needs origin=0 or origin=1");
    scratch.fail(&with("letters=down"), 2, "letters=rows or letters=columns");
}

#[test]
fn one_file_has_one_reading() {
    let scratch = Scratch::new();
    scratch.write("f", "A1-A5 C3-F3 H2-H4 E7-G7 J9-J10\n");
    for command in [
        "tournament random@file:path=f parity@file:path=f,letters=columns",
        "sweep random --vary 'placement=file:path=f;file:path=f,letters=columns'",
    ] {
        scratch.fail(&format!("{command} --games 2"), 2, "with letters=rows and with letters=columns");
    }
    scratch.succeed("sweep random --vary 'placement=file:path=f;file:path=f,order=shuffled' --games 2");
}
