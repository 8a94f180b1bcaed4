use std::fs;

use serde_json::Value;

use super::EACH_KIND;
use crate::scratch::Scratch;

#[test]
fn both_kinds_of_verify_pass_a_sound_folder_and_catch_an_edit_to_any_file() {
    for experiment in EACH_KIND {
        let scratch = Scratch::new();
        scratch.succeed(&format!("{experiment} --games 61 --out it"));
        for verify in ["verify it", "verify it --quick"] {
            assert!(scratch.succeed(verify).out.contains("verified"));
            for name in scratch.list("it").iter().filter(|name| *name != "run.toml") {
                let (file, sound) = (format!("it/{name}"), scratch.read(&format!("it/{name}")));
                let mut edited = sound.clone().into_bytes();
                edited[sound.rfind(|c: char| c.is_ascii_digit()).unwrap()] ^= 1;
                for spoilt in [edited, format!("{sound}1\n").into_bytes()] {
                    scratch.write(&file, spoilt);
                    scratch.fail(verify, 1, name);
                }
                scratch.write(&file, sound);
            }
        }
    }
}

#[test]
fn the_first_difference_is_named_by_line_and_column() {
    let scratch = Scratch::new();
    scratch.succeed("run random parity --games 50 --per-game --out it");
    scratch.edit("it/games.csv", "parity,7,", "parity,8,");
    scratch.fail("verify it", 1, r#"games.csv" differs at line 17: game is "8", and should be "7""#);
    scratch.edit("it/summary.csv", "parity,1,50", "parity,1,500");
    scratch.fail("verify it --quick", 1, r#"summary.csv" differs at line 3: games is "500""#);
    scratch.edit("it/run.toml", "seed = 1", "seed = 2");
    scratch.fail("verify it --quick", 1, "does not belong to the settings in run.toml");
}

#[test]
fn files_that_agree_with_each_other_but_not_with_the_games_are_caught() {
    let scratch = Scratch::new();
    scratch.succeed("tournament parity hunt-target --games 500 --seed 1 --out true");
    scratch.succeed("tournament parity hunt-target --games 500 --seed 2 --out false");
    // The log of one seed, with the other's settings and a checksum to match.
    let lines = |folder: &str| {
        scratch
            .read(&format!("{folder}/checkpoint.jsonl"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<Value>>()
    };
    let (real, mut forged) = (lines("true"), lines("false"));
    forged[1]["trial"]["settings"] = real[1]["trial"]["settings"].clone();
    forged[1]["crc32"] = crc32fast::hash(forged[1]["trial"].to_string().as_bytes()).into();
    scratch.write("false/checkpoint.jsonl", format!("{}\n{}\n", forged[0], forged[1]));
    scratch.write("false/run.toml", scratch.read("true/run.toml"));
    scratch.fail("verify false", 1, "differs at line");
    scratch.fail("verify false --quick", 1, "plays differently");
}

#[test]
fn run_toml_and_the_tables_are_enough_for_a_full_verify() {
    let scratch = Scratch::new();
    scratch.succeed("run random --games 50 --out it");
    fs::remove_file(scratch.path("it/checkpoint.jsonl")).unwrap();
    scratch.succeed("verify it");
    scratch.fail("verify it --quick", 1, "is missing");
    fs::remove_file(scratch.path("it/histogram.csv")).unwrap();
    scratch.fail("verify it", 1, "histogram.csv");
}
