use std::fs;

use crate::scratch::{Scratch, number};

const ROW: &str = "--board 1x6 --fleet 2 --bot 'mine=sh \"my bot.sh\"'";

/// A bot that fires along the row, leaves a file when it starts, and runs `on_game` with `$seed` set.
fn scratch_with_bot(on_game: &str) -> Scratch {
    let scratch = Scratch::new();
    write_bot(&scratch, on_game);
    scratch
}

fn write_bot(scratch: &Scratch, on_game: &str) {
    let script = format!(
        ": > started
        while read -r word seed _; do case $word in
            ready?) echo ready shoot;;
            game) shot=0 step=1; {on_game};;
            shoot) shot=$((shot + step)); echo A$shot;;
        esac; done"
    );
    scratch.write("my bot.sh", script);
}

/// Fires at A1 twice in about one game in ten.
const SOMETIMES_REPEAT: &str = "case $seed in *7) shot=1 step=0;; esac";

#[test]
fn a_fault_names_the_culprit_the_game_and_a_command_that_shows_it() {
    for command in ["run random mine", "tournament random mine"] {
        let scratch = scratch_with_bot(SOMETIMES_REPEAT);
        let line = format!("{command} {ROW} --seed 5 --games 500 --out it");
        let ran = scratch.fail(&format!("{line} --threads 3"), 1, "mine fired at A1 twice");
        assert!(ran.out.is_empty() && scratch.list("it").iter().all(|name| !name.ends_with(".csv")));
        let replay = ran.err.lines().last().unwrap().strip_prefix("to see that game: gunnery ").unwrap();
        let shown = scratch.run(replay);
        assert!(format!("{shown:?}").contains("fired at A1 twice"), "{replay}: {shown:?}");
        assert!(
            scratch.fail(&format!("{line} --threads 1"), 1, "in game").err.ends_with(&format!("{replay}\n"))
        );
    }
}

#[test]
fn forfeits_are_scored_as_losses_and_counted_in_the_table_and_the_files() {
    let scratch = scratch_with_bot("shot=8");
    let flags = format!("random mine {ROW} --games 6 --on-fault forfeit");
    assert!(scratch.succeed(&format!("compare {flags} --out solo")).out.contains("faults"));
    let summaries = scratch.rows("solo/summary.csv");
    assert_eq!(
        [number(&summaries[0], "faults"), number(&summaries[1], "faults"), number(&summaries[1], "mean")],
        [0.0, 6.0, 6.0]
    );
    assert_eq!(scratch.rows("solo/comparison.csv")[0]["faults"], "6");

    assert!(scratch.succeed(&format!("tournament {flags} --out duel")).out.contains("faults"));
    let (pairing, last) = (&scratch.rows("duel/pairings.csv")[0], &scratch.rows("duel/standings.csv")[1]);
    assert_eq!([&pairing["wins"], &pairing["faults"], &pairing["opponent_faults"]], ["6", "0", "6"]);
    assert_eq!([&last["player"], &last["faults"]], ["mine", "6"]);
}

#[test]
fn a_bot_that_cannot_start_stops_the_run_before_anything_is_written() {
    let scratch = Scratch::new();
    scratch.fail(&format!("run random mine {ROW} --on-fault forfeit"), 1, "mine");
    assert!(scratch.list("").is_empty());
}

#[test]
fn a_bot_that_only_a_file_names_is_never_started_without_leave() {
    let scratch = scratch_with_bot(":");
    scratch.succeed(&format!("run mine {ROW} --games 4 --out it"));
    fs::remove_file(scratch.path("started")).unwrap();
    for line in
        ["verify it", "verify it --quick", "run --config it/run.toml", "run --config it --bot other=true"]
    {
        scratch.fail(line, 2, "--allow-bots");
    }
    scratch.succeed("run random --config it/run.toml --out without");
    assert!(!scratch.read("without/run.toml").contains("bot"));
    assert!(!scratch.path("started").exists());
    scratch.succeed("verify it --allow-bots");
    scratch.succeed("verify it --quick --bot 'mine=sh ./my\\ bot.sh'");
    scratch.succeed("run --config it/run.toml --allow-bots --out again");
    scratch.assert_same("it", "again");
}
