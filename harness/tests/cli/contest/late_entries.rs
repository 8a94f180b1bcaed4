use super::CONTEST;
use crate::{
    bots::shell::SWEEP,
    scratch::{Scratch, assert_says},
};

#[test]
fn a_late_entry_gives_the_folder_of_a_tournament_that_had_it_from_the_start() {
    for flags in [
        "--games 51 --per-game",
        "--games 23 --match-length 5 --rules salvo",
        "--until-decided",
        "--gauntlet",
        "--games 51 --per-game --equal-turns --fleet 2",
    ] {
        let scratch = Scratch::new();
        let line = |players: &str, out: &str| format!("tournament {players} {flags} --board 7x7 --out {out}");
        scratch.succeed(&line("parity random@edges", "late"));
        let field = "parity density random@edges parity";
        assert_says(&scratch.succeed(&line(field, "late")).err, &["the others are in late"]);
        scratch.succeed(&line(field, "whole"));
        scratch.assert_same_tables("late", "whole");
        scratch.succeed("verify late");
    }
}

#[test]
fn only_the_pairings_of_a_new_or_replaced_entrant_are_played() {
    let scratch = Scratch::new();
    let logging = |rest: &str| format!("echo >>shots; {rest}");
    scratch.enter("ada", &logging(SWEEP), "");
    scratch.enter("cheat", "echo A1", "");
    scratch.enter("zoe", SWEEP, "");
    scratch.write("class/broken/bot.toml", "command = \"false\"");
    let line = |flags: &str| format!("{CONTEST} --games 200 --per-game {flags}");
    let shots_of_ada = |flags: &str| {
        scratch.write("class/ada/shots", "");
        scratch.succeed(&line(flags));
        scratch.read("class/ada/shots").len()
    };
    shots_of_ada("--out it");

    scratch.enter("bob", "echo A$((7 - shot))", "");
    let (late, whole) = (shots_of_ada("--out it"), shots_of_ada("--out whole"));
    assert!(late < whole * 2 / 3, "{late} of {whole}");
    scratch.assert_same_tables("it", "whole");

    scratch.enter("cheat", SWEEP, "");
    scratch.run(&line("--out it")).fails(2, &["cheat has changed", "--replace"]);
    scratch.enter("broken", SWEEP, "");
    scratch.run(&line("--out it")).fails(2, &["another command for broken", "--replace"]);
    scratch.fail(&line("--out it --replace cheet"), 2, "cheat");
    let (replaced, whole) =
        (shots_of_ada("--out it --replace cheat --replace broken"), shots_of_ada("--out mended"));
    assert!(replaced < whole * 2 / 3, "{replaced} of {whole}");
    scratch.assert_same_tables("it", "mended");
    scratch.succeed("verify it --allow-bots");
}

#[test]
fn a_folder_of_format_1_takes_a_late_entry_and_keeps_its_old_duels() {
    let scratch = Scratch::new();
    scratch.copy("harness/tests/fixtures/format-1/tournament", "old");
    let files = scratch.list("old");
    let line = "tournament parity density@edges random hunt-target --games 21 --per-game";
    assert_says(&scratch.succeed(&format!("{line} --out old")).err, &["playing 3 of 6 pairings"]);
    scratch.succeed(&format!("{line} --out new"));
    for table in ["standings.csv", "pairings.csv"] {
        assert_eq!(scratch.read(&format!("old/{table}")), scratch.read(&format!("new/{table}")));
    }
    for (old, mut new) in scratch.rows("old/games.csv").into_iter().zip(scratch.rows("new/games.csv")) {
        if old["opponent"] != "hunt-target" {
            new.extend(["shots", "opponent_shots"].map(|column| (column.to_owned(), String::new())));
        }
        assert_eq!(old, new);
    }
    assert_eq!(scratch.list("old"), files);
    scratch.succeed(&format!("{line} --out old --replace random"));
    scratch.succeed("verify old");
}

#[test]
fn without_out_a_late_entry_builds_on_the_earlier_folder_and_leaves_it() {
    let scratch = Scratch::new();
    scratch.succeed("tournament parity density --games 30 --per-game");
    let line = "tournament parity density random --games 30 --per-game";
    assert_says(&scratch.succeed(line).err, &["playing 2 of 3 pairings"]);
    scratch.succeed(&format!("{line} --out whole"));
    let folders = scratch.list("results/runs");
    let [smaller, larger] = [0, 1].map(|at| format!("results/runs/{}", folders[at]));
    scratch.assert_same_tables(&larger, "whole");
    assert_eq!((folders.len(), scratch.rows(&format!("{smaller}/standings.csv")).len()), (2, 2));
}

#[test]
fn a_tournament_that_drops_a_player_leaves_the_folder_alone() {
    let scratch = Scratch::new();
    scratch.succeed("tournament parity density random --games 10 --out it");
    scratch.fail("tournament parity density hunt-target --games 10 --out it", 2, "--force");
    assert_eq!(scratch.rows("it/standings.csv").len(), 3);
}

#[test]
fn a_late_entry_can_be_stopped_at_any_moment_and_goes_on() {
    let scratch = Scratch::new();
    let line = |rest: &str| {
        format!("tournament parity density {rest} --board 6x6 --fleet 3,2 --per-game --threads 1")
    };
    scratch.succeed(&line("--games 3000 --out it"));
    // The deadline falls ever later: in reading rows, in the newcomer's games, in joining, and in the extra games.
    let entry = line("random --games 6000 --out it");
    let limits = std::iter::successors(Some(1), |limit| Some(limit + 1 + limit / 4));
    let mut runs = limits.map(|limit| scratch.succeed(&format!("{entry} --max-time {limit}ms")).err);
    assert!(runs.position(|err| !err.contains("out of time")).unwrap() > 0);
    scratch.succeed(&line("random --games 6000 --out whole"));
    scratch.assert_same_tables("it", "whole");
}

#[test]
fn replacing_a_player_of_a_sequential_test_stops_where_a_whole_run_would() {
    let scratch = Scratch::new();
    scratch.enter("ada", SWEEP, "");
    scratch.enter("bob", SWEEP, "");
    let line = format!("{CONTEST} --until-decided --margin-elo 0 --games 1600");
    scratch.succeed(&format!("{line} --out it"));
    scratch.enter("bob", "echo A$((7 - shot))", "");
    scratch.succeed(&format!("{line} --out it --replace bob"));
    assert_eq!(scratch.rows("it/pairings.csv")[0]["games"], "1000");
    scratch.succeed("verify it --allow-bots");
}
