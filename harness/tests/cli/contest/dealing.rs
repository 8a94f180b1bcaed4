//! No entrant can know a fleet before it fires at it.

use std::collections::HashSet;

use crate::{
    bots::shell::{SWEEP, script},
    scratch::{Scratch, assert_says, column},
};

const ROW: &str = "--board 1x6 --fleet 2 --threads 1";

/// A class of two bots that note every seed which they are given for shooting.
fn noting_class() -> Scratch {
    let scratch = Scratch::new();
    for name in ["ada", "bob"] {
        scratch.enter(name, &format!("[ $shot = 1 ] && echo $seed >> seeds.log; {SWEEP}"), "");
    }
    scratch
}

/// Plays a command, and returns how many seeds ada was given, and which.
fn seeds_of_ada(scratch: &Scratch, line: &str) -> (usize, HashSet<String>) {
    scratch.write("class/ada/seeds.log", "");
    scratch.succeed(line);
    let log = scratch.read("class/ada/seeds.log");
    // Its four trial games are played twice.
    let seeds: Vec<_> = log.lines().skip(8).map(String::from).collect();
    (seeds.len(), seeds.into_iter().collect())
}

#[test]
fn a_bot_meets_no_seed_twice_unless_dealing_is_shared() {
    let scratch = noting_class();
    let line = format!("tournament parity random --entrants class {ROW} --games 20");
    let (games, seeds) = seeds_of_ada(&scratch, &format!("{line} --seed 1 --out fresh"));
    assert_eq!((games, seeds.len()), (60, 60));
    let (games, seeds) = seeds_of_ada(&scratch, &format!("{line} --seed 1 --dealing shared --out shared"));
    assert_eq!((games, seeds.len()), (60, 10));
    // Built-in players still share theirs.
    let pairing = |folder: &str| scratch.rows(&format!("{folder}/pairings.csv")).remove(0);
    assert_eq!(pairing("fresh"), pairing("shared"));
}

#[test]
fn a_secret_seed_is_new_for_each_contest_and_is_kept_for_resuming() {
    let scratch = noting_class();
    let line = format!("tournament parity --entrants class {ROW}");
    let [(_, practice), (_, real)] =
        ["home", "it"].map(|out| seeds_of_ada(&scratch, &format!("{line} --games 10 --out {out}")));
    assert!(practice.is_disjoint(&real));

    assert_says(&scratch.succeed(&format!("{line} --games 20 --out it")).err, &["resuming"]);
    scratch.enter("cy", SWEEP, "");
    assert_says(&scratch.succeed(&format!("{line} --games 20 --out it")).err, &["playing 3 of 6 pairings"]);
    scratch.succeed("tournament --config it --entrants class --out whole");
    scratch.assert_same_tables("it", "whole");
    scratch.fail(&format!("{line} --shard 1/2"), 2, "needs --seed");
}

#[test]
fn a_default_folder_does_not_name_a_secret_seed_and_still_takes_a_late_entry() {
    let scratch = noting_class();
    let line = format!("tournament parity --entrants class {ROW} --games 10");
    scratch.succeed(&format!("{line} --seed 1"));
    scratch.enter("cy", SWEEP, "");
    assert!(!scratch.succeed(&line).err.contains("pairings"), "a seed that was given is not built on");
    assert_says(&scratch.succeed(&line).err, &["-secret-", "already finished"]);
    scratch.enter("di", SWEEP, "");
    assert_says(&scratch.succeed(&line).err, &["playing 4 of 10 pairings"]);
}

#[test]
fn replay_shows_the_duel_that_fresh_dealing_played() {
    let scratch = Scratch::with_script(&script("", SWEEP));
    let flags = "--board 5x5 --fleet 3,2 --dealing fresh --seed 4";
    scratch.succeed(&format!("tournament parity random random {flags} --games 6 --per-game --out it"));
    for row in scratch.rows("it/games.csv") {
        let shots = |line: String| {
            column(&scratch.succeed(&format!("{line} --game {} --format csv", row["game"])).out, "cell")
        };
        let stored = shots(format!("replay '{}' '{}' --from it", row["player"], row["opponent"]));
        let fired: usize =
            ["shots", "opponent_shots"].iter().map(|it| row[*it].parse::<usize>().unwrap()).sum();
        assert_eq!(stored.len(), fired, "{row:?}");
        if row["opponent"] == "random" {
            let second = if row["first_mover"] == "random" { "parity" } else { "random" };
            assert_eq!(shots(format!("replay {} {second} {flags}", row["first_mover"])), stored);
        }
    }
}

#[test]
fn a_contest_of_the_release_goes_on_with_its_shared_dealing() {
    let scratch = Scratch::new();
    let fixtures = "harness/tests/fixtures/format-2";
    scratch.copy(fixtures, ".");
    ["class/ada", "entrants"].iter().for_each(|name| scratch.copy(&format!("{fixtures}/{name}"), name));
    let line = format!("tournament random --entrants class {ROW} --on-fault forfeit --per-game --games 30");
    scratch.fail(&format!("{line} --out entrants"), 2, "--same-players");
    assert_says(
        &scratch.succeed(&format!("{line} --out entrants --same-players")).err,
        &["--dealing shared", "resuming"],
    );
    assert_says(&scratch.succeed(&format!("{line} --out entrants")).err, &["already finished"]);
    scratch.succeed(&format!("{line} --seed 1 --dealing shared --out shared"));
    scratch.assert_same_tables("entrants", "shared");
}

#[test]
fn a_replaced_entrant_meets_none_of_its_old_seeds_again() {
    for flags in ["--games 10", "--games 10 --until-decided"] {
        let scratch = noting_class();
        let line = format!("tournament parity --entrants class {ROW} {flags} --out it");
        let mut seen = seeds_of_ada(&scratch, &line).1;
        for _ in 0..2 {
            let (games, seeds) = seeds_of_ada(&scratch, &format!("{line} --replace ada"));
            assert!(games == 20 && seen.is_disjoint(&seeds), "{games}");
            seen.extend(seeds);
        }
        assert_says(&scratch.succeed(&line).err, &["already finished"]);
        scratch.succeed(&format!("{} --replace bob", line.replace("--games 10", "--games 14")));
        scratch.succeed("verify it --allow-bots");
        assert!(!scratch.succeed("tournament --config it --allow-bots").err.contains("seed"));
    }
}
