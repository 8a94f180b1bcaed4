//! A user's file is never removed or overwritten, whatever it is named.

use crate::scratch::{Scratch, Signal, stop};

const SMALL: &str = "--board 4x4 --fleet 3,2";
const NAMES: &str = "summary histogram comparison standings pairings spending handover blunders ships fired sweep tuned \
                     search effects exploits games shots faults timing";

#[test]
fn growing_forcing_and_merging_keep_every_file_that_the_run_did_not_write() {
    let scratch = Scratch::new();
    (1..=2).for_each(|part| {
        drop(scratch.succeed(&format!("run parity {SMALL} --games 9 --shard {part}/2 --out {part}")))
    });
    for (first, then) in [
        ("run parity --games 100", "run parity --games 200"),
        ("run parity --games 100", "run random --games 100 --force"),
        ("analyse parity --games 20", "run parity --games 20 --force"),
        ("tournament parity random --games 10", "tournament parity random density --games 20"),
        ("sweep parity --vary smart=false --games 9", "sweep parity --vary smart=false,true --games 9"),
        ("compare parity random --games 9", "merge 1 2 --force"),
    ] {
        let out = format!("--out '{first} {then}'");
        let (folder, rules) = (format!("{first} {then}"), if then.starts_with("merge") { "" } else { SMALL });
        scratch.succeed(&format!("{first} {SMALL} {out}"));
        let names = NAMES.split(' ').map(|name| format!("{name}.csv")).chain(["fleets.toml".to_owned()]);
        let mine: Vec<_> =
            names.map(|name| format!("{folder}/{name}")).filter(|it| !scratch.path(it).exists()).collect();
        mine.iter().for_each(|name| scratch.write(name, "mine"));
        scratch.succeed(&format!("{then} {rules} {out}"));
        assert!(mine.iter().all(|name| scratch.read(name) == "mine"), "{folder}");
        scratch.succeed(&format!("verify '{folder}'"));
    }
}

#[test]
fn force_removes_the_files_of_the_run_that_it_replaces() {
    let scratch = Scratch::new();
    scratch.succeed(&format!("analyse parity {SMALL} --games 20 --per-game --out it"));
    scratch.succeed(&format!("exploit parity {SMALL} --games 1000 --out it --force"));
    scratch.succeed(&format!("run parity {SMALL} --games 20 --out it --force"));
    assert_eq!(scratch.list("it"), ["checkpoint.jsonl", "histogram.csv", "run.toml", "summary.csv"]);
}

#[test]
fn a_file_in_the_way_is_named_and_left_even_with_force() {
    for (name, line) in [
        ("summary.csv", "run parity"),
        ("run.toml", "run parity"),
        ("checkpoint.jsonl", "run parity"),
        ("games.csv", "run parity --per-game"),
        ("sweep.csv", "sweep parity --vary smart=false,true"),
    ] {
        let scratch = Scratch::new();
        scratch.write(&format!("it/{name}"), "games = 5\n");
        scratch
            .run(&format!("{line} {SMALL} --games 9 --out it --force"))
            .fails(2, &["would overwrite", name]);
        assert_eq!(
            (scratch.list("it"), scratch.read(&format!("it/{name}"))),
            (vec![name.into()], "games = 5\n".into())
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_file_that_was_put_into_an_unfinished_folder_is_not_taken_for_its_table() {
    for name in ["summary.csv", "games.csv"] {
        let scratch = Scratch::new();
        let line = format!("run parity {SMALL} --per-game --games 1e9 --out it");
        let child = scratch.spawn(&format!("{line} --checkpoint-every 0"));
        scratch.wait_for("it/checkpoint.jsonl", "shots");
        stop(child, Signal::Interrupt);
        scratch.write(&format!("it/{name}"), "mine");
        scratch.fail(&format!("{line} --max-time 1"), 2, name);
        scratch.succeed(&format!("tournament parity random {SMALL} --games 4 --out it --force"));
        assert_eq!(scratch.read(&format!("it/{name}")), "mine");
    }
}

#[test]
fn settings_with_no_run_behind_them_own_no_table() {
    let scratch = Scratch::new();
    scratch.write(
        "it/run.toml",
        scratch.succeed(&format!("run parity {SMALL} --games 9 --per-game --dry-run")).out,
    );
    ["summary.csv", "games.csv"].iter().for_each(|name| scratch.write(&format!("it/{name}"), "mine"));
    scratch.run("run --config it --out it --force").fails(2, &["would overwrite", "summary.csv, games.csv"]);
}
