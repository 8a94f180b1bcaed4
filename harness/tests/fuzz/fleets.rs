//! Fleets files in each of their forms.

use std::{fs, path::Path};

use gunnery::{Fleet, Keys, Purpose, Registry, Rules, Stream};
use gunnery_experiments::with_files;
use tempfile::NamedTempFile;

use crate::{fuzzer::fuzz, rules::rules};

const LINES: &str = "board = '4x5'\nfleet = [{ name = 'Frigate', length = 3 }, { name = 'Tug', length = 2 }]";
const SHAPES: &str = "board = '4x5'\nfleet = 'X./XX,HXX,2'\nblocked = 'C5'";
const GAPS: &str = "board = '4x5'\nfleet = '.X./XXX,XH/XX,X.X,1'\nflips = true";
const PLANE: &str = "board = '4x5'\nfleet = '..H../XXXXX/..X../.XXX.'";
/// The rules, the options and the text.
const EXAMPLES: [(&str, &str, &str); 16] = [
    (LINES, "", "# mine\nA1-A3 C4-D4\nTug A2 left, Frigate B5 down\n"),
    (LINES, "", "game,ship,row,col,horizontal\n1,Tug,C,4,false\n1,Frigate,A,1,true\n"),
    (LINES, "", "fleet;count;note\n\"A1-A3 C4-D4\";2;a\nB5-D5 A1-A2;1;\n"),
    (LINES, "", "+-----+\n|<=>  |\n|     |\n|   ^ |\n|   v |\n+-----+\n"),
    (
        LINES,
        ",numbers=column-row,origin=0",
        "[[[[0, 0], [2, 0]], {\"x\": 3, \"y\": 2, \"dir\": \"V\", \"size\": 2}]]",
    ),
    (SHAPES, "", "A1/B1/B2 D3/D1/D2 A4-B4\nA4 B4; D3 D2 D1; B2 B1 A1\n"),
    (SHAPES, "", "strategy,game,shots,turns,fleet\ndensity,0,9,9,A1/B1/B2 D3/D1/D2 A4-B4\n"),
    (SHAPES, "", "ship,cells,head\nX./XX,A1 B1 B2,\nHXX,D1-D3,D3\n2,A4-B4,\n"),
    (SHAPES, "", "  1 2 3 4 5\nA # . . # .\nB # # . # .\nC . . . . ^\nD # # H . .\n"),
    (
        SHAPES,
        "",
        "[{\"name\": \"HXX\", \"cells\": [\"D1\", \"D2\", \"D3\"], \"head\": \"D3\"}, \"A1/B1/B2\", [\"A4\", \"B4\"]]",
    ),
    (SHAPES, ",numbers=row-column,origin=0", "0,0/1,0/1,1 3,2/3,0/3,1 0,3-1,3"),
    (SHAPES, ",letters=columns", "A1/A2/B2\nC4 up\nD1-D2\n"),
    (GAPS, "", ".X./XXX A2/B1/B2/B3 XH/XX B5/A4/A5/B4 X.X C3/C5 1 D1\n"),
    (GAPS, "", ".a.bb\naaabH\n..c.c\nd....\n\n.a.Hb/aaabb/..c.c/....d\n"),
    (PLANE, "", "B1/A3/B2/B3/B4/B5/C3/D2/D3/D4\nD3 C1 C2 C3 C4 C5 B3 A2 A3 A4\n"),
    (PLANE, "", "[[[0,0,2,0,0], [1,1,1,1,1], [0,0,1,0,0], [0,1,1,1,0]]]"),
];
const WORDS: &[&str] = &[
    "A1", "D5", "Z99", "A0", "A1-A3", "/B2", "A1/B1/B2", " / ", "H", "X./XX", "HXX", "Tug", " down", " up",
    "fleet", "count", "head", "cells", "\"", "\n", "[[", "]]", ".....\n", "#N/A", "(1, 2)",
];

/// The fleets of the first few games.
fn read(text: &str, options: &str, rules: &Rules, file: &Path) -> Option<Vec<Fleet>> {
    fs::write(file, text).unwrap();
    let registry = with_files(Registry::new());
    let placement = registry.placement(&format!("file:path={}{options}", file.display()), rules).ok()?;
    let (mut placer, key) = (placement.placer(rules).unwrap(), Keys::new(1, Purpose::Fleet(0), 0).next_key());
    Some((0..4).map(|game| placer.place(rules, game, &mut Stream::new(key)).unwrap()).collect())
}

#[test]
fn fleets_files() {
    let examples = EXAMPLES.map(|(lines, options, text)| ((rules(lines), options), text.to_owned()));
    let file = NamedTempFile::new().unwrap();
    fuzz(examples.into(), WORDS, 1000, move |(rules, options), text| {
        let Some(fleets) = read(text, options, rules, file.path()) else { return false };
        let written: String = fleets.iter().map(|fleet| format!("{fleet}\n")).collect();
        assert_eq!(read(&written, "", rules, file.path()), Some(fleets), "{written}");
        true
    });
}
