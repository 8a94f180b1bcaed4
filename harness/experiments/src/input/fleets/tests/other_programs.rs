//! One fleet, in the styles of other Battleship programs and of spreadsheets.

use std::path::Path;

use gunnery_engine::Rules;
use gunnery_strategies::Options;

use super::{Reading, assert_all_give, fleets, parse};

const FLEET: &str = "A1-A5 C3-F3 H2-H4 E7-G7 J9-J10";
const BOARD: [&str; 10] = [
    "AAAAA.....",
    "..........",
    "..B.......",
    "..B.......",
    "..B...S...",
    "..B...S...",
    "......S...",
    ".CCC......",
    "..........",
    "........DD",
];

/// The board, with each row written from its index and its marks.
fn drawn(mark: impl Fn(char) -> String, row: impl Fn(usize, Vec<String>) -> String) -> String {
    BOARD
        .iter()
        .enumerate()
        .map(|(index, marks)| row(index, marks.chars().map(&mark).collect()) + "\n")
        .collect()
}

fn two_marks(ship: &'static str, water: &'static str) -> impl Fn(char) -> String {
    move |mark| if mark == '.' { water } else { ship }.to_owned()
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

#[test]
fn lists() {
    let texts = [
        "A1 A5\nC3 F3\nH2 H4\nE7 G7\nJ9 J10\n",
        "A1A5 C3F3 H2H4 E7G7 J9J10",
        "a1h\nc3v\nh2h\ne7v\nj9h\n",
        "Carrier=A1,A2,A3,A4,A5\nBattleship=C3,D3,E3,F3\nCruiser=H2,H3,H4\nSubmarine=E7,F7,G7\nDestroyer=J9,J10\n",
        "PLACE SHIP Carrier AT A1 EAST\nPLACE SHIP Battleship AT F3 NORTH\nPLACE SHIP Cruiser AT H4 WEST\n\
         PLACE SHIP Submarine AT E7 SOUTH\nPLACE SHIP Destroyer AT J9 EAST\n",
        "[player]\ncarrier: A-1 h\nbattleship: C-3 v\ncruiser: H-2 h\nsubmarine: E-7 v\ndestroyer: J-9 h\n",
        "sep=;\nQ1 results;;\n;;\nShip;Length (cells);Cells\nCarrier;5,00;A1:A5\nBattleship;4,00;C3:F3\n;;\n\
         Cruiser;3,00;H2:H4\nSubmarine;3,00;E7:G7\nDestroyer;2,00;J9:J10\nTotal;17;\n",
        ",ship_id,size,cells\n0,1,5,\"['A1', 'A2', 'A3', 'A4', 'A5']\"\n1,2,4,\"['C3', 'D3', 'E3', 'F3']\"\n\
         2,3,3,\"['H2', 'H3', 'H4']\"\n3,4,3,\"['E7', 'F7', 'G7']\"\n4,5,2,\"['J9', 'J10']\"\n",
        "Timestamp,Your name,Carrier,Battleship,Cruiser,Submarine,Destroyer\n\
         1/2/2024 10:31:07,Al,A1 to A5,C3 down,h2-h4,E7 F7 G7,J10-J9\n",
        "Fleets, by Al\nA1-A5, C3-F3, H2-H4, E7-G7, J9-J10\n",
        r#"{"Aircraft_Carrier": ["A", "1", "h"], "Battleship": ["C", "3", "v"], "Cruiser": ["H", "2", "h"],
            "Submarine": ["E", "7", "v"], "Destroyer": ["J", "9", "h"]}"#,
    ];
    assert_all_give(&texts, &[FLEET], &Rules::classic());
}

#[test]
fn drawings() {
    let name = |mark| if mark == '.' { "None".to_owned() } else { format!("'{mark}ship'") };
    let rule = format!("   +{}\n", "---+".repeat(10));
    let texts = [
        "  1 2 3 4 5 6 7 8 9 10\n".to_owned()
            + &drawn(two_marks("O", "~"), |row, marks| format!("{} {}", letter(row), marks.join(" "))),
        drawn(two_marks("1", "0"), |_, marks| format!(" [{}]", marks.join(" "))),
        drawn(two_marks("1", "0"), |_, marks| format!("[{}]", marks.join(", "))),
        drawn(two_marks("1.0", "0.0"), |_, marks| marks.join(",") + ","),
        drawn(name, |_, marks| format!("[{}],", marks.join(", "))),
        format!("Board 1\n{rule}")
            + &drawn(two_marks("#", " "), |row, marks| {
                format!("{row:2} | {} |\n{}", marks.join(" | "), rule.trim_end())
            }),
        "My board,,,,,,,,,,\n,A,B,C,D,E,F,G,H,I,J\n".to_owned()
            + &drawn(two_marks("X", ""), |row, marks| format!("{},{}", row + 1, marks.join(","))),
        drawn(two_marks("X", ""), |_, marks| marks.join("\t")),
        drawn(two_marks("X", " "), |_, marks| format!("|{}|", marks.join(" "))),
        drawn(two_marks("1", "0"), |_, marks| format!("|{}|", marks.join(","))),
        "  1 2 3 4 5 6 7 8 9 10\n".to_owned()
            + &drawn(two_marks("X", " "), |row, marks| format!("{} {}", letter(row), marks.join(" "))),
        drawn(two_marks("[X]", "[ ]"), |row, marks| format!("{} {}", letter(row), marks.concat())),
        format!(
            "[{}]",
            drawn(two_marks("true", "false"), |_, marks| format!("[{}],", marks.join(",")))
                .trim_end_matches([',', '\n'])
        ),
    ];
    assert_all_give(&texts.each_ref().map(String::as_str), &[FLEET], &Rules::classic());
}

#[test]
fn three_numbers_in_a_row_are_refused() {
    let reading = Reading::all_paired().next().unwrap();
    let error = parse(Path::new("f"), "5 0 0 H\n4 2 2 V", &Rules::classic(), reading).err().unwrap();
    assert!(error.to_string().contains("line 1: it is not clear which two of these numbers"), "{error}");
}

#[test]
fn a_file_that_needs_options_names_them_and_is_read_with_them() {
    let (by_rows, by_columns) = ("numbers=row-column,origin=0", "numbers=column-row,origin=0");
    let cases = [
        ("Carrier,B2,H\nBattleship,H1,V\nCruiser,A5,V\nSubmarine,D7,H\nDestroyer,F4,H", "letters=columns"),
        ("A0-A4 C2-F2 H1-H3 E6-G6 J8-J9", "letters=rows,origin=0"),
        ("0,0;0,1;0,2;0,3;0,4\n2,2;3,2;4,2;5,2\n7,1;7,2;7,3\n4,6;5,6;6,6\n9,8;9,9", by_rows),
        ("1 1 1 5\n3 3 6 3\n8 2 8 4\n5 7 7 7\n10 9 10 10", "numbers=row-column,origin=1"),
        ("Carrier 0 0 H\nBattleship 2 2 V\nCruiser 1 7 H\nSubmarine 6 4 V\nDestroyer 8 9 H", by_columns),
        ("5 (0, 0) R\n4 (2, 2) D\n3 (7, 1) R\n3 (4, 6) D\n2 (9, 8) R", by_rows),
        ("x1,y1,x2,y2\n0,0,4,0\n2,2,2,5\n1,7,3,7\n6,4,6,6\n8,9,9,9", by_columns),
        ("size,row,col,vertical\n5,0,0,0\n4,2,2,1\n3,7,1,0\n3,4,6,1\n2,9,8,0", by_rows),
        ("[[[0,0],[0,4]], [[2,2],[5,2]], [[7,1],[7,3]], [[4,6],[6,6]], [[9,8],[9,9]]]", by_rows),
        (
            r#"{"ships": [{"size": 5, "position": {"x": 0, "y": 0}, "horizontal": true},
                {"type": "Battleship", "x": 2, "y": 2, "direction": "down"}, {"start": [1, 7], "end": [3, 7]},
                {"cells": [{"x": 6, "y": 4, "hit": false}, {"x": 6, "y": 5}, {"x": 6, "y": 6}]},
                [{"x": 8, "y": 9}, {"x": 9, "y": 9}]]}"#,
            by_columns,
        ),
    ];
    for (text, options) in cases {
        let refusal = fleets(text, &Rules::classic()).unwrap_err();
        assert!(refusal.contains(&format!("with {options}")), "{refusal}");
        let reading =
            Reading::from_options(&mut Options::parse(&format!("file:{options}")).unwrap()).unwrap();
        let file = parse(Path::new("f"), text, &Rules::classic(), reading).unwrap();
        let expected = if options == "letters=columns" { "B2-B6 A8-D8 E1-G1 G4-G6 D6-D7" } else { FLEET };
        assert_eq!(file.fleets.iter().map(ToString::to_string).collect::<Vec<_>>(), [expected], "{text}");
        assert!(file.note.contains(options), "{}", file.note);
    }
}
