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
fn an_illegal_fleet_is_named_with_its_line_and_reason() {
    let scratch = Scratch::new();
    for (fleet, reason) in [("A1-A3 A3-B3", "overlaps"), ("A1-A3 D4-E4", "board"), ("A1-A3", "2")] {
        scratch.write("fleets.csv", format!("A1-A3 C4-D4\n\n{fleet}\n"));
        scratch.run(RUN).fails(2, &["fleets.csv, line 3", reason]);
    }
    scratch.write("fleets.csv", "fleet\n");
    scratch.fail(RUN, 2, "holds no fleets");
}
