//! The order in which games take the fleets of a file.

use crate::scratch::{Scratch, assert_says, column, number};

const RULES: &str = "--board 1x8 --fleet 2";

/// A file whose first 1,500 fleets are all the same, before 8,500 of another.
fn lopsided() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("fleets.txt", "A1-A2\n".repeat(1500) + &"A4-A5\n".repeat(8500));
    scratch
}

#[test]
fn a_sequential_test_meets_a_fair_sample_of_the_file_and_says_that_it_met_only_part() {
    let scratch = lopsided();
    let early_share = |flags: &str, options: &str, out: &str| {
        let placement = format!("--placement file:path=fleets.txt{options}");
        let ran = scratch
            .succeed(&format!("compare random density {RULES} {placement} {flags} --per-game --out {out}"));
        scratch.succeed(&format!("verify {out}"));
        let fleets = column(&scratch.read(&format!("{out}/games.csv")), "fleet");
        (fleets.iter().filter(|it| *it == "A1-A2").count() as f64 / fleets.len() as f64, ran.out)
    };
    let (share, printed) = early_share("--until-decided", "", "shuffled");
    assert!((0.11..0.19).contains(&share), "{share}");
    assert_says(&printed, &["The verdict holds for a random 1,000 of the file's 10,000 fleets"]);
    for (flags, options, out) in [("--until-decided", ",order=file", "asked"), ("--games 1000", "", "fixed")]
    {
        let (share, printed) = early_share(flags, options, out);
        assert_eq!(share, 1.0);
        assert_says(&printed, &["The verdict holds for the first 1,000 of the file's 10,000 fleets only"]);
    }
    assert_eq!(early_share("--games 20000", ",order=shuffled", "passes").0, 0.15);
}

#[test]
fn shuffled_shards_merge_to_the_same_figures_across_fleets() {
    let scratch = Scratch::new();
    scratch.write("fleets.txt", "A1-A2\nA2-A3\nA3-A4\nA4-A5\nA5-A6\nA6-A7\nA7-A8\n");
    let line =
        format!("compare random parity {RULES} --placement file:path=fleets.txt,order=shuffled --games 26");
    scratch.succeed(&format!("{line} --out whole"));
    (1..=5).for_each(|part| drop(scratch.succeed(&format!("{line} --shard {part}/5 --out {part}"))));
    scratch.succeed("merge 1 2 3 4 5 --out merged");
    scratch.assert_same("whole", "merged");
    assert_eq!(number(&scratch.rows("whole/summary.csv")[0], "distinct_fleets"), 7.0);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn the_two_sides_of_a_duel_hide_different_fleets_also_for_an_entrant() {
    let scratch = Scratch::with_script(&crate::bots::shell::script("", crate::bots::shell::SWEEP));
    scratch.edit("bot.sh", "ready shoot place", "ready shoot");
    scratch.write("class/ada/bot.toml", "command = \"sh ../../bot.sh\"");
    scratch.write("class/bob/bot.toml", "command = \"sh ../../bot.sh\"");
    scratch.write("fleets.txt", "A1-A2\nA2-A3\nA3-A4\nA4-A5\nA5-A6\nA6-A7\nA7-A8\n");
    // Two bots that fire alike at one fleet leave every duel to the first mover.
    let first_mover_wins = |options: &str| {
        let flags =
            format!("--seed 1 --games 140 --placement file:path=fleets.txt{options} --out it --force");
        scratch.succeed(&format!("tournament --entrants class {RULES} {flags}"));
        number(&scratch.rows("it/pairings.csv")[0], "first_mover_wins")
    };
    assert_eq!(first_mover_wins(",order=file"), 140.0);
    assert!((60.0..100.0).contains(&first_mover_wins("")));
}

#[test]
fn settings_that_the_release_stored_take_the_file_from_its_top() {
    let scratch = Scratch::new();
    for (name, command, table) in
        [("sequential-fleets", "compare", "summary"), ("duel-fleets", "tournament", "games")]
    {
        scratch.copy(&format!("harness/tests/fixtures/format-2/{name}"), name);
        scratch.succeed(&format!("{command} --config {name}/run.toml --out again --force"));
        assert_eq!(scratch.read(&format!("again/{table}.csv")), scratch.read(&format!("{name}/{table}.csv")));
    }
}
