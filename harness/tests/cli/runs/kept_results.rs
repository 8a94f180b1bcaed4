//! A finished result stays until a newer one replaces it whole, and whatever is written opens.

use std::fs;

use gunnery::{Experiment, Registry, Rules, SavedStudy, Session, StudyPlan};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::scratch::{PROGRAM, Scratch, Signal, assert_says, send, stop, wait_until};

#[test]
fn a_merge_that_fails_leaves_the_result_that_was_there() {
    let scratch = Scratch::new();
    for flags in ["--shard 1/2 --out 1", "--shard 2/2 --out 2", "--out whole"] {
        scratch.succeed(&format!("run random --games 20 --per-game {flags}"));
    }
    scratch.succeed("merge 1 2 --out it");
    scratch.edit("2/games.csv", "random,19,", "random,18,");
    scratch.fail("merge 1 2 --out it", 1, "games.csv");
    scratch.assert_same("it", "whole");
    scratch.fail("merge 1 2 --out new", 1, "games.csv");
    assert!(!scratch.path("new").exists());
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_longer_or_forced_run_that_is_stopped_leaves_the_finished_one() {
    for (longer, signal) in
        [("random", Signal::Interrupt), ("random", Signal::Kill), ("parity --force", Signal::Interrupt)]
    {
        let scratch = Scratch::new();
        let line = "run random --games 50 --per-game --out it";
        let printed = scratch.succeed(line).out;
        let child =
            scratch.spawn(&format!("run {longer} --games 20G --per-game --out it --checkpoint-every 0"));
        scratch.wait_for("it/next.partial/checkpoint.jsonl", "crc32");
        stop(child, signal);
        scratch.succeed("verify it");
        assert_eq!(scratch.succeed(line).out, printed);
        scratch.succeed("run random --games 51 --per-game --out it");
        scratch.succeed("run random --games 51 --per-game --out whole");
        scratch.assert_same("it", "whole");
    }
}

#[test]
fn a_replacement_that_was_killed_halfway_is_finished_by_the_next_command() {
    for stage in ["next.ready", "next.moving"] {
        let scratch = Scratch::new();
        scratch.succeed("compare random parity --games 20 --out it");
        for out in [&format!("it/{stage}"), "whole"] {
            scratch.succeed(&format!("compare random parity --games 30 --out {out}"));
        }
        scratch.fail("report it", 2, "being replaced");
        assert_says(&scratch.succeed("compare random parity --games 30 --out it").err, &["already finished"]);
        scratch.assert_same("it", "whole");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_run_under_nohup_lives_through_a_hang_up() {
    let scratch = Scratch::new();
    let line = "trap '' HUP; exec \"$0\" run parity --games 1e13 --threads 1 --out it --checkpoint-every 0";
    let mut child = scratch.command("sh").args(["-c", line, PROGRAM]).spawn().unwrap();
    scratch.wait_for("it/checkpoint.jsonl", "crc32");
    send(&mut child, Signal::HangUp);
    for _ in 0..5 {
        let saved = scratch.read("it/checkpoint.jsonl");
        wait_until(|| scratch.read("it/checkpoint.jsonl") != saved || child.try_wait().unwrap().is_some());
    }
    assert!(child.try_wait().unwrap().is_none());
    assert_eq!(stop(child, Signal::Interrupt), Some(130));
}

#[test]
fn another_commit_does_not_make_a_folder_different_and_several_folders_verify_at_once() {
    let scratch = Scratch::new();
    for part in 1..=2 {
        scratch.succeed(&format!("run random --games 20 --shard {part}/2 --out {part}"));
    }
    let settings = scratch.read("1/run.toml");
    let others: Vec<_> = settings.lines().filter(|line| !line.starts_with("commit")).collect();
    scratch.write("1/run.toml", format!("commit = \"0123abc\"\n{}", others.join("\n")));
    scratch.succeed("run random --games 20 --shard 1/2 --out 1");
    scratch.succeed("merge 1 2 --out whole");
    scratch.edit("whole/summary.csv", "random", "parity");
    let ran = scratch.fail("verify 1 whole 2", 1, "1 of 3 folders did not verify");
    assert_says(&ran.out, &["1 is verified", "2 is verified"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_written_opens(
        file in "a[ a\u{202f}\u{a0}\u{200b}\u{feff}\u{ad}é–\"'\\\\#\\[\\]\t\n]{0,8}z",
        name in "n[ a\u{202f}\u{a0}\u{200b}\u{feff}\u{ad}é\"'\\\\#=\\[\\]]{0,8}",
        fleets in prop::sample::select(vec![1, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 40_000]),
        seed: u64,
        games in 1..30u64,
        match_length in 1..4u64,
        is_tournament: bool,
    ) {
        let scratch = Scratch::new();
        // Windows allows none of these in a name.
        let file = if cfg!(windows) { file.replace(['"', '\\', '\t', '\n'], "") } else { file };
        scratch.write(&file, "A1-A2\n".repeat(fleets));
        let rules = Rules::builder().name(&name).board("2x3".parse().unwrap()).ships([(&name, 2)]).build().unwrap();
        let kind = if is_tournament { Experiment::tournament } else { Experiment::compare };
        let experiment = kind(["random", "parity"]).rules(rules).seed(seed).games(games).match_length(match_length);
        let experiment = experiment.per_game().placement(format!("file:path={}", scratch.path(&file).display()));
        let played = Session::new().out(scratch.path("it")).study(&StudyPlan::new(&experiment.into(), &Registry::new()).unwrap()).unwrap();
        fs::remove_file(scratch.path(&file)).unwrap();
        let saved = SavedStudy::open(scratch.path("it")).unwrap();
        prop_assert_eq!(saved.results().tables()[0].1.csv(), played.results.tables()[0].1.csv());
        let rows = if is_tournament { saved.duels().unwrap().flatten().count() } else { saved.games().unwrap().flatten().count() / 2 };
        prop_assert_eq!(rows as u64, games);
    }
}
