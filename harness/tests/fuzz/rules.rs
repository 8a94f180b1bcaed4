//! Rules as files and as the values of flags.

use std::{fs, path::Path};

use gunnery::{Rules, RulesSource, Settings};
use gunnery_experiments::{Blocked, Ships};
use tempfile::NamedTempFile;

use crate::fuzzer::fuzz;

const WORDS: &[&str] = &[
    "X",
    "H",
    "/",
    "./",
    "XX/X.",
    "8x8",
    "1x26",
    "3x2",
    "A1",
    "Z26",
    "A1-Z26",
    "none",
    "afloat",
    "true",
    "shown",
    "salvo",
    "hit",
    "corners",
    "planes",
    "\nflips = true\n",
    "\nboard = 1\n",
    "\n[rules]\n",
    "{ shape = \"H\" }",
    "name = ",
    "\\u0000",
    "'",
];

/// Rules from the lines of a file, which the other fuzzers play by.
pub fn rules(lines: &str) -> Rules {
    toml::from_str::<Settings>(lines).unwrap().rules().unwrap()
}

fn load(text: &str, file: &Path) -> Option<Rules> {
    fs::write(file, text).unwrap();
    Settings { rules: Some(RulesSource::Named(file.display().to_string())), ..Settings::default() }
        .rules()
        .ok()
}

/// Checks that rules are read back from the file and the flags that are written for them.
fn assert_read_back(rules: &Rules, file: &Path) {
    let written = toml::to_string(&RulesSource::Given(rules.clone())).unwrap();
    assert_eq!(load(&written, file).as_ref(), Some(rules), "{written}");
    assert_eq!(Blocked::of(rules).to_string().parse::<Blocked>().unwrap().cells(), rules.blocked());
    let ships = Ships::of(rules).to_string();
    assert_eq!(ships.parse::<Ships>().unwrap().to_string(), ships);
}

#[test]
fn rules_files() {
    let texts = [
        "preset = \"planes\"\nwrecks = \"shown\"\nequal_turns = true\n",
        "name = \"Islands\"\nboard = \"6x7\"\nblocked = \"A1,C3-C5,E6-F7\"\nfleet = [3, \"2x2\", \"X./X./XX\"]\nflips = true\n",
        "[rules]\nboard = [8, 9]\nturns = \"salvo\"\nsalvo_size = 3\nblocked = [\"B2\", \"D4-D6\"]\ntouching = \"none\"\n",
        "answers = \"hit-name\"\nfleet = [{ name = \"Tug\", shape = \"HX/X.\" }, { name = \"Raft\", length = 2 }]\n",
        "# mine\nBoard = \"5x5\"\nfleet = \"3, 2, X.X\"\nequal-turns = \"yes\"\n",
        "preset = 'russian'\n[[fleet]]\nname = 'Ark'\nshape = '3x2'\n[[fleet]]\nlength = 1\n",
    ];
    let file = NamedTempFile::new().unwrap();
    fuzz(texts.map(|text| ((), text.to_owned())).into(), WORDS, 2000, move |(), text| {
        load(text, file.path()).inspect(|rules| assert_read_back(rules, file.path())).is_some()
    });
}

/// The settings from a value on each line, of which an empty one is not given.
fn settings(text: &str) -> Option<Settings> {
    fn next<T: std::str::FromStr>(values: &mut std::str::Lines<'_>) -> Option<Option<T>> {
        values.next().filter(|value| !value.is_empty()).map(str::parse).transpose().ok()
    }
    let values = &mut text.lines();
    Some(Settings {
        board: next(values)?,
        fleet: next(values)?,
        blocked: next(values)?,
        flips: next(values)?,
        turns: next(values)?,
        salvo_size: next(values)?,
        wrecks: next(values)?,
        answers: next(values)?,
        touching: next(values)?,
        equal_turns: next(values)?,
        ..Settings::default()
    })
}

#[test]
fn rules_flags() {
    let texts = [
        "10x10\n5,4,3,3,2\nA1,C3-C5",
        "9\n..H../XXXXX/..X../.XXX.,X./X./XX,3 x 2;1\nE5-F6 a9\ntrue\nsalvo\n3\nshown\nsunk\ncorners\ntrue",
        "26x26\nX.X/.../X.H,8x8,26\nZ26,M1-M25\nfalse\nagain-on-hit\nafloat",
        "1x8\nHXX,X.X\nnone",
    ];
    let file = NamedTempFile::new().unwrap();
    fuzz(texts.map(|text| ((), text.to_owned())).into(), WORDS, 2000, move |(), text| {
        let rules = settings(text).and_then(|settings| settings.rules().ok());
        rules.inspect(|rules| assert_read_back(rules, file.path())).is_some()
    });
}
