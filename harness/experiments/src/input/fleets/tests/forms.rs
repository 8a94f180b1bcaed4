//! The forms that the manual shows.

use gunnery_engine::Rules;

use super::{ONE, TWO, assert_all_give, small};

#[test]
fn a_fleet_on_each_line() {
    let texts = [
        "C4-D4 A1-A3\nA1-A2 B5-D5",
        "Fleets, 2024\nA1-A3, C4-D4\nB5-D5, A1-A2\n",
        "Saved 01/02/03 04:05\n\nA1-A3 C4-D4\n\nSecond round\nB5-D5 A1-A2\n",
        "- A1:A3 C4:D4\n- B5 to D5, A1 -> A2\n",
        "P1: A1 H, C4 V\nP2: D5 up, A2 left\n",
        "Ann: A1 a C4 d\nBob: D5 n A2 w\n",
        "A1H C4V\nB5V A1H\n",
        "Tug C4 V Frigate A1 H\n2 A1 across; 3 B5 down\n",
        "A1 A2 A3, C4 D4\nB5 C5 D5 A1 A2\n",
        "A1 A3 C4 D4\nA1 A2 B5 C5 D5\n",
        "[['A1', 'A2', 'A3'], ['C4', 'D4']]\n[('B', 5), ('C', 5), ('D', 5)], [('A', 1), ('A', 2)]\n",
        "#1 A1-A3 C4-D4\n#2 B5-D5 A1-A2\n",
        "0,A1-A3 C4-D4\n1,B5-D5 A1-A2\n",
        "1 A1-A3 C4-D4\n# 2 A1-A3 B1-B2\n3 B5-D5 A1-A2\n",
        "      1 A1-A3 C4-D4\n      1 B5-D5 A1-A2\n",
        "Fleet counts\na1@x.org,A1-A3 C4-D4\nb2@x.org,B5-D5 A1-A2\n",
        "# Mine\n```text\nA1-A3 C4-D4\nB5-D5 A1-A2\n```\n",
    ];
    assert_all_give(&texts, &[ONE, TWO], &small());
}

#[test]
fn sheets() {
    let texts = [
        "# fleet,shots\nA1-A3 C4-D4,9\nB5-D5 A1-A2,8\n",
        "name,fleet\nann,A1-A3 C4-D4\n#1 fan,B5-D5 A1-A2\n",
        "entry,fleet\n#1,A1-A3 C4-D4\n#2,B5-D5 A1-A2\n",
        "entry,fleet\n1,A1-A3 C4-D4\n#2,A1-A3 B1-B2\n3,B5-D5 A1-A2\n",
        "note,fleet,shots\n\"long, and\nat B3\",A1-A3 C4-D4,9\n,B5-D5 A1-A2,8\nTotal,,17\n",
        "fleet,note\nA1-A3 C4-D4,\"open\nB5-D5 A1-A2,shut\"\n",
        "fleet,note\n\"A1-A3\nC4-D4\",a gun\n\"B5-D5\nA1-A2\",\n",
        "n, fleet\n1, \"A1-A3, C4-D4\"\n2, \"B5-D5, A1-A2\"\n",
        "| # | **Fleet** |\n|--:|:--|\n| 1 | `A1-A3 C4-D4` |\n| 2 | B5-D5 A1-A2 |\n",
        "who;big;small\nAl;A1-A3;C4-D4\nBo;B5-D5;A1-A2\n",
        "Tug,Frigate\nC4 V,A1 H\nA1 H,B5 V\n",
        "strategy,game,fleet\na,1,B5-D5 A1-A2\na,0,A1-A3 C4-D4\nb,0,A1-A3 C4-D4\n",
        "strategy,game,fleet\na,0,A1-A3 C4-D4\nstrategy,game,fleet\na,0,B5-D5 A1-A2\n",
        "fleet,shots\nA1-A3 C4-D4,7\nshots,fleet\n8,B5-D5 A1-A2\n",
    ];
    assert_all_give(&texts, &[ONE, TWO], &small());
    let counted = [
        "fleet,occurrences\nA1-A3 C4-D4,2\nB5-D5 A1-A2,1\n",
        "Times played,fleet\n2,A1-A3 C4-D4\n1,B5-D5 A1-A2\n",
        "fleet,weight\nA1-A3 C4-D4,2\nB5-D5 A1-A2,1\n",
        "board,count\n11100000000001000010,2\n11000000010000100001,1\n",
        "count,board\n2,11100000000001000010\n1,11000000010000100001\n",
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
        "ship,row,column,dir\nFrigate,A,1,H\nTug,C,4,V\nFrigate,B,5,V\nTug,A,1,H\nTotal,,11,\n",
        "start,alignment\nA1,H\nC4,V\nB5,V\nA1,H\n",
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
        r#"{"columns": ["fleet", "shots"], "data": [["A1-A3 C4-D4", 9], ["B5-D5 A1-A2", 7]]}"#,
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
fn ships_of_one_cell() {
    let texts = [
        "****  *   \n          \n***  ***  \n          \n** ** **  \n          \n*   *     \n          \n        * \n          \n",
        "A7 G1 G5 I9 A1-A4 C1-C3 C6-C8 E1-E2 E4-E5 E7-E8",
        "A1A4 C1C3 C6C8 E1E2 E4E5 E7E8 A7 G1 G5 I9",
        "A1-A4\nC1-C3\nC6-C8\nE1-E2\nE4-E5\nE7-E8\nA7\nG1\nG5\nI9\n",
        r#"[["A1-A4", "C1-C3", "C6-C8", "E1-E2", "E4-E5", "E7-E8", "A7", "G1", "G5", "I9"]]"#,
    ];
    let russian = Rules::preset("russian").unwrap();
    assert_all_give(&texts, &["A1-A4 C1-C3 C6-C8 E1-E2 E4-E5 E7-E8 A7 G1 G5 I9"], &russian);
}
