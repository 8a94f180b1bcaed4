use std::path::Path;

use gunnery_engine::{Board, Rules};

use super::{FleetsFile, parse, tidy};

const ONE: &str = "A1-A3 C4-D4";
const TWO: &str = "B5-D5 A1-A2";

fn small() -> Rules {
    Rules::builder().board(Board::new(4, 5).unwrap()).ships([("Frigate", 3), ("Tug", 2)]).build().unwrap()
}

fn read(text: &str, rules: &Rules) -> Result<FleetsFile, String> {
    parse(Path::new("f"), &tidy(text), rules).map_err(|error| error.to_string())
}

fn fleets(text: &str, rules: &Rules) -> Result<Vec<String>, String> {
    read(text, rules).map(|file| file.fleets.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn assert_all_give(texts: &[&str], expected: &[&str], rules: &Rules) {
    let results = texts.iter().map(|text| (text, fleets(text, rules)));
    let wrong: Vec<_> =
        results.filter(|(_, found)| !found.as_ref().is_ok_and(|found| found == expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_whole_sheet_of_empty_rows_is_read_and_a_longer_run_is_refused() {
    let with_empty = |rows| fleets(&format!("{ONE}\n{}", ",\n".repeat(rows)), &small());
    assert_eq!(with_empty(1 << 20), Ok(vec![ONE.to_owned()]));
    assert!(with_empty(1_200_000).unwrap_err().contains("over a million lines"));
}

#[test]
fn a_fleet_on_each_line() {
    let texts = [
        "C4-D4 A1-A3\nA1-A2 B5-D5",
        "Fleets, 2024\nA1-A3, C4-D4\nB5-D5, A1-A2\n",
        "Saved 01/02/03 04:05\n\nA1-A3 C4-D4\n\nSecond round\nB5-D5 A1-A2\n",
        "- A1:A3 C4:D4\n- B5 to D5, A1 -> A2\n",
        "P1: A1 H, C4 V\nP2: D5 up, A2 left\n",
        "A1H C4V\nB5V A1H\n",
        "Tug C4 V Frigate A1 H\n2 A1 across; 3 B5 down\n",
        "A1 A2 A3, C4 D4\nB5 C5 D5 A1 A2\n",
        "A1 A3 C4 D4\nA1 A2 B5 C5 D5\n",
        "[['A1', 'A2', 'A3'], ['C4', 'D4']]\n[('B', 5), ('C', 5), ('D', 5)], [('A', 1), ('A', 2)]\n",
        "#1 A1-A3 C4-D4\n#2 B5-D5 A1-A2\n",
        "# Mine\n```text\nA1-A3 C4-D4\nB5-D5 A1-A2\n```\n",
    ];
    assert_all_give(&texts, &[ONE, TWO], &small());
}

#[test]
fn sheets() {
    let texts = [
        "entry,fleet\n#1,A1-A3 C4-D4\n#2,B5-D5 A1-A2\n",
        "entry,fleet\n1,A1-A3 C4-D4\n#2,A1-A3 B1-B2\n3,B5-D5 A1-A2\n",
        "note,fleet,shots\n\"long, and\nat B3\",A1-A3 C4-D4,9\n,B5-D5 A1-A2,8\nTotal,,17\n",
        "fleet,note\nA1-A3 C4-D4,\"open\nB5-D5 A1-A2,shut\"\n",
        "fleet,note\n\"A1-A3\nC4-D4\",5\" gun\n\"B5-D5\nA1-A2\",\n",
        "n, fleet\n1, \"A1-A3, C4-D4\"\n2, \"B5-D5, A1-A2\"\n",
        "| # | **Fleet** |\n|--:|:--|\n| 1 | `A1-A3 C4-D4` |\n| 2 | B5-D5 A1-A2 |\n",
        "who;big;small;shots\nAl;A1-A3;C4-D4;12\nBo;B5-D5;A1-A2;9\n",
        "Tug,Frigate\nC4 V,A1 H\nA1 H,B5 V\n",
        "strategy,game,fleet\na,1,B5-D5 A1-A2\na,0,A1-A3 C4-D4\nb,0,A1-A3 C4-D4\n",
        "strategy,game,fleet\na,0,A1-A3 C4-D4\nstrategy,game,fleet\na,0,B5-D5 A1-A2\n",
        "fleet,shots\nA1-A3 C4-D4,7\nshots,fleet\n8,B5-D5 A1-A2\n",
    ];
    assert_all_give(&texts, &[ONE, TWO], &small());
    let counted = [
        "fleet,count\nA1-A3 C4-D4,2\nA1-A3 B1-B2,0\nB5-D5 A1-A2,1.0\n",
        r#"[{"fleet": "A1-A3 C4-D4", "count": 2}, {"fleet": "B5-D5 A1-A2"}]"#,
    ];
    assert_all_give(&counted, &[ONE, ONE, TWO], &small());
}

#[test]
fn a_ship_on_each_line() {
    let texts = [
        "A1-A3\nC4-D4\n\nA1-A2\nB5-D5\n",
        "Fleet 1\nFrigate: A1 horizontal\nTug: C4 vertical\nFleet 2\ntug at a2 facing west\nfrigate at d5 facing north\n",
        "Alice\nA 1 H\nC 4 V\nBob\nB 5 V\nA 1 H\n",
        "1,Frigate,A1,R\n1,Tug,C4,D\n2,Frigate,B5,D\n2,Tug,A1,R\n",
        "Sloop (3) A1 →\nPatrol boat (2) C4 ↓\nSloop (3) B5 ↓\nPatrol boat (2) A1 →\n",
        "F A1 A2 A3\nT C4,D4\nF B5;C5;D5\nT A1-A2\n",
        "game,ship,row,col,horizontal\n1,Tug,C,4,false\n1,Frigate,A,1,true\n2,Tug,A,1,true\n2,Frigate,B,5,false\n",
        "x,y,dir\nA,1,H\nD,3,V\nE,2,V\nA,1,H\n",
        "A1→A3\nC4 → D4\nB5→D5\nA1→A2\n",
        "fleet\tsize\tfrom\tto\n1\t3\tA1\tA3\n1\t2\tC4\tD4\n2\t3\tD5\tB5\n2\t2\tA1\tA2\n",
    ];
    assert_all_give(&texts, &[ONE, TWO], &small());
}

#[test]
fn drawn_boards() {
    let texts = [
        "###..\n.....\n...#.\n...#.\n\n##...\n....#\n....#\n....#\n",
        "XXX--\n-----\n---X-\n---X-\n=====\nXX---\n----X\n----X\n----X\n",
        "Fleet 1\n  1 2 3 4 5\nA F F F ~ ~\nB ~ ~ ~ ~ ~\nC ~ ~ ~ T ~\nD ~ ~ ~ T ~\nFleet 2\n  A B C D E\n1 T T ~ ~ ~\n2 ~ ~ ~ ~ F\n3 ~ ~ ~ ~ F\n4 ~ ~ ~ ~ F\n",
        "3,3,3,0,0\n0,0,0,0,0\n0,0,0,2,0\n0,0,0,2,0\n,,,,\n2,2,0,0,0\n0,0,0,0,3\n0,0,0,0,3\n0,0,0,0,3\n",
        "My boards,,,,\n3,3,3,0,0\n0,0,0,0,0\n,,,,\n0,0,0,2,0\n0,0,0,2,0\n2,2,0,0,0\n0,0,0,0,3\n0,0,0,0,3\n0,0,0,0,3\n",
        "x;x;x;;\n;;;;\n;;;x;\n;;;x;\n;;;;\nx;x;;;\n;;;;x\n;;;;x\n;;;;x\n",
        ",1,2,3,4,5\nA,x,x,x,,\nB,,,,,\nC,,,,x,\nD,,,,x,\n,,,,,\n,1,2,3,4,5\nA,x,x,,,\nB,,,,,x\nC,,,,,x\nD,,,,,x\n",
        "+-----+\n|<=>  |\n|     |\n|   ^ |\n|   v |\n+-----+\n+-----+\n|<>   |\n|    ^|\n|    H|\n|    v|\n+-----+\n",
        "| |1|2|3|4|5|\n|-|-|-|-|-|-|\n|A|S|S|S| | |\n|B| | | | | |\n|C| | | |S| |\n|D| | | |S| |\n\n| |1|2|3|4|5|\n|-|-|-|-|-|-|\n|A|S|S| | | |\n|B| | | | |S|\n|C| | | | |S|\n|D| | | | |S|\n",
        "⛴\u{fe0f}⛴\u{fe0f}⛴\u{fe0f}🌊🌊\n🌊🌊🌊🌊🌊\n🌊🌊🌊🚤🌊\n🌊🌊🌊🚤🌊\n\n🚤🚤🌊🌊🌊\n🌊🌊🌊🌊🚢\n🌊🌊🌊🌊🚢\n🌊🌊🌊🌊🚢\n",
        "# X # . .\n. o . . .\n. . . # .\n. . . # .\n\n# # . . .\n. . . . #\n. . . . #\n. . . . #\n",
        "11100000000001000010\n##.../....#/....#/....#\n",
    ];
    assert_all_give(&texts, &[ONE, TWO], &small());
}

#[test]
fn json() {
    let texts = [
        r#"["A1-A3 C4-D4", "B5-D5 A1-A2"]"#,
        r#"{"count": 2, "fleets": [["C4-D4", "A1-A3"], [["B5", "C5", "D5"], ["A1", "A2"]]]}"#,
        r#"{"game": 0, "targets": [[{"name": "Frigate", "cells": ["A1", "A2", "A3"]}, {"name": "Tug", "cells": ["C4", "D4"]}]], "volleys": [{"shots": [{"cell": "B2"}]}]}
           {"tug": {"start": "A1", "dir": "across"}, "frigate": "B5 down"}"#,
        r#"[{"ship": "Frigate", "row": "A", "col": 1, "horizontal": true}, {"size": 2, "at": ["C", 4], "direction": "V"},
            ["Frigate", "B5", "V"], ["Tug", "A1", "H"]]"#,
        r#"[[[1,1,1,0,0], [0,0,0,0,0], [0,0,0,1,0], [0,0,0,1,0]], {"board": ["xx...", "....x", "....x", "....x"]}]"#,
        "```json\n[[\"A1\", \"A2\", \"A3\", \"C4\", \"D4\"], [\"B5-D5\", \"A1-A2\"]]\n```\n",
    ];
    assert_all_give(&texts, &[ONE, TWO], &small());
}

#[test]
fn names_tell_ships_of_one_length_apart() {
    let water = "..........\n".repeat(5);
    let drawn = format!("Battleship\nSSS.......\nCCC.......\nCCCCC.....\nBBBB......\nDD........\n{water}");
    let named = "Submarine A1 H\nCruiser B1 H\nAircraft Carrier C1 H\nBattleship D1 H\nDestroyer E1 H";
    assert_all_give(&[&drawn, named], &["C1-C5 D1-D4 B1-B3 A1-A3 E1-E2"], &Rules::classic());
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let cases = [
        ("A1A3 C4D4\nB5-D5 A1-A2", 1, "\"A1A3\" is not a ship"),
        ("fleet\nA1-A3 C4-D4\n#N/A\n", 3, "#N/A is a formula that failed"),
        ("n,fleet\n1,#REF!\n2,A1-A3 C4-D4\n", 2, "#REF! is a formula that failed"),
        ("A1-A3 C4-D4\nto do\nB5-D5 A1-A2", 2, "has no fleet"),
        ("А1-А3 С4-D4", 1, "Cyrillic letter А (U+0410), a look-alike of A"),
        ("Al-A3 C4-D4", 1, "look-alike of the digit 1"),
        ("Frigate 1,1 1,3\nTug 3,4 4,4", 1, "pairs of numbers"),
        ("[\n[[[0, 0], [0, 1], [0, 2]], [[2, 3], [3, 3]]]]", 2, "pairs of numbers"),
        ("ship,x,y,dir\nTug,1,2,H", 2, "pairs of numbers"),
        ("A1-A3 C4-D4,7", 1, "header"),
        ("Sloop A1 H\nTug C4 V", 1, "give its length"),
        ("4 A1 H\n2 C4 V", 1, "A1-A4 is 4 long"),
        ("Frigate A1 left", 1, "runs off the board"),
        ("A1-A3\nC4-D4\nB5-D5\n", 3, "has 1 ships"),
        ("game,ship,start,dir\n1,Frigate,A1,H\n2,Tug,C4,V", 2, "has 1 ships"),
        ("fleet,count\nA1-A3 C4-D4,1.5", 2, "not a whole number"),
        ("fleet,count\nA1-A3 C4-D4,1000001", 2, "over 1,000,000 fleets"),
        ("Mine\n#####\n.....\n.....\n.....", 2, "as A1-A2 A3-A5 or as A1-A3 A4-A5"),
        ("###..\n.....\n...#.\n\n##...\n....#\n....#\n....#", 1, "has 3 of the 4 rows"),
        ("###..\n....\n...#.\n...#.", 2, "not a row of 5 cells"),
        ("###..\n.....\n...#.\n.....", 1, "has 4 cells other than"),
        (",,,,\nx,x,x,,\n,,,x,\n,,,x,\n,,,,", 1, "not clear on which line"),
        ("[\"A1-A3 C4-D4\",\n\"B5-D5 A1", 2, "not valid JSON"),
    ];
    let results = cases.map(|(text, line, cause)| (text, line, cause, fleets(text, &small())));
    let wrong: Vec<_> = (results.iter())
        .filter(|(_, line, cause, found)| {
            !found
                .as_ref()
                .is_err_and(|error| error.contains(&format!("line {line}:")) && error.contains(cause))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_note_counts_the_lines_left_out() {
    let text = "strategy,game,fleet\na,0,A1-A3 C4-D4\nb,0,A1-A3 C4-D4\n#a,1,B5-D5 A1-A2\n#b,1,B5-D5 A1-A2\nTotal,2,\n";
    assert_eq!(
        read(text, &small()).unwrap().note,
        "read 1 fleet from f; 4 lines not read: 2 commented out (from line 4), \
         1 repeating a game's fleet (line 3), 1 with totals (line 6)"
    );
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_gives_fleets_or_names_the_file(text in "([A-Da#.x0-5é🌊 ,;|\"\t\n\\[\\]{}:-]|A1-A3|C4-D4|Tug|fleet|count|\\.\\.#\\.\\.\n){0,40}") {
        match read(&text, &small()) {
            Ok(file) => assert!(!file.fleets.is_empty()),
            Err(error) => assert!(error.starts_with("f, line") || error.starts_with("f holds no"), "{error}"),
        }
    }
}
