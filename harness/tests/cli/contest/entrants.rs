use super::CONTEST;
use crate::{
    bots::shell::{SWEEP, script},
    scratch::{Scratch, Signal, assert_says, number, stop},
};

const BACKWARDS: &str = "echo A$((7 - shot))";
/// Under 200 ms a busy machine could fault a sound bot.
const IMPATIENT: &str = "move_timeout = \"300ms\"";

/// Twelve entrants, of which seven go wrong, each in its own way.
fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.enter("ada", SWEEP, "");
    scratch.enter("back", BACKWARDS, "");
    scratch.enter("by-seed", "echo A$(((seed % 6 + shot) % 6 + 1))", "");
    scratch.enter("cheat", "echo A1", "");
    scratch.enter("crash", &format!("[ $((seed % 4)) = 0 ] && exit 3; {SWEEP}"), "");
    scratch.enter("dawdle", &format!("[ $shot = 1 ] && sleep 0.01; {SWEEP}"), "");
    scratch.enter("hang", &format!("[ $((seed % 16)) = 0 ] && sleep 60; {SWEEP}"), IMPATIENT);
    scratch.enter("off-board", "echo Z9", "");
    scratch.enter("shy", SWEEP, "");
    scratch.edit("class/shy/bot.sh", "ready shoot place", "ready shoot");
    scratch.enter("small-ship", SWEEP, "");
    scratch.edit("class/small-ship/bot.sh", "A1-A2", "A1");
    scratch.enter("mute", SWEEP, "greeting_timeout = 0.3");
    scratch.write("class/mute/bot.sh", "sleep 60");
    scratch.write("class/missing/bot.toml", "command = \"./no-such-program\"");
    scratch
}

#[test]
fn a_dozen_entrants_finish_although_some_break_and_the_contest_is_killed() {
    let scratch = class();
    let line = |out: &str| format!("{CONTEST} --games 12 --per-game --checkpoint-every 0 --out {out}");
    let ran = scratch.succeed(&line("whole"));
    assert_says(&ran.out, &["missing is disqualified", "mute is disqualified"]);

    let standings = scratch.rows("whole/standings.csv");
    let unrated: Vec<_> = standings[10..].iter().map(|it| [&it["player"], &it["rank"], &it["elo"]]).collect();
    assert_eq!(unrated, [["missing", "", ""], ["mute", "", ""]]);
    let faults = scratch.rows("whole/faults.csv");
    for (player, cause) in [
        ("missing", "no-such-program"),
        ("mute", "0.3"),
        ("cheat", "A1"),
        ("crash", "status 3"),
        ("hang", "0.3"),
        ("off-board", "Z9"),
        ("small-ship", "A1"),
    ] {
        assert!(faults.iter().any(|it| it["player"] == player && it["fault"].contains(cause)), "{player}");
    }
    for row in &standings[..10] {
        let own = faults.iter().filter(|it| it["player"] == row["player"]).count();
        assert_eq!(number(row, "faults"), own as f64);
        assert_eq!(
            own == 0,
            ["ada", "back", "by-seed", "dawdle", "shy"].contains(&&*row["player"]),
            "{row:?}"
        );
    }
    let timing = scratch.rows("whole/timing.csv");
    assert!(timing.iter().any(|it| it["player"] == "dawdle" && number(it, "max_ms") >= 10.0));

    let running = scratch.spawn(&line("killed"));
    scratch.wait_for("killed/checkpoint.jsonl", "\"duels\"");
    stop(running, Signal::Kill);
    assert_says(&scratch.succeed(&line("killed")).err, &["resuming"]);
    scratch.assert_same_tables("whole", "killed");
    scratch.succeed("verify killed --quick --allow-bots");
}

#[test]
fn without_forfeits_a_broken_entrant_stops_the_contest_with_a_command_that_shows_why() {
    let scratch = Scratch::new();
    scratch.enter("ada", SWEEP, "");
    scratch.enter("cheat", "echo A1", "");
    let ran = scratch.fail("tournament --entrants class --board 1x6 --fleet 2 --out it", 1, "cheat");
    let command = ran.err.split_once("to see that game: ").unwrap().1.trim();
    scratch.fail(command.split_once(' ').unwrap().1, 1, "A1");
}

#[test]
fn a_bad_folder_of_entrants_is_refused_by_file_before_any_game() {
    for (settings, cause) in [
        ("command = \"sh bot.sh", "line 1"),
        ("name = \"x\"", "no command"),
        ("comand = \"sh bot.sh\"", "command"),
        ("command = \"sh bot.sh\"\nmove_timeout = -1", "line 2"),
        ("command = \"sh bot.sh\"\nname = \"ADA\"", "class/ada/bot.toml"),
        ("command = \"sh bot.sh\"\nname = \"density\"", "taken"),
        ("command = \"sh bot.sh\"\nname = \"a@b\"", "cannot name"),
    ] {
        let scratch = Scratch::new();
        scratch.enter("ada", SWEEP, "");
        scratch.write("class/ada/bot.sh", script("touch ../../started", SWEEP));
        scratch.write("class/bad/bot.toml", settings);
        scratch.run(&format!("{CONTEST} --out it")).fails(2, &["class/bad/bot.toml", cause]);
        assert_eq!(scratch.list("."), ["class"]);
    }
    Scratch::new().fail(CONTEST, 2, "cannot read the folder of entrants");
}

#[test]
fn names_and_errors_stay_text() {
    let scratch = Scratch::new();
    scratch.enter("a", SWEEP, "name = '=1+1, \"<b>Zoë</b>\"'");
    scratch.enter("b", "echo '<script>alert(1)</script>'", "");
    scratch.succeed(&format!("{CONTEST} --games 2 --per-game --out it"));
    for (file, column) in
        [("standings", "player"), ("timing", "player"), ("games", "winner"), ("faults", "opponent")]
    {
        assert_eq!(scratch.rows(&format!("it/{file}.csv"))[0][column], "'=1+1, \"<b>Zoë</b>\"", "{file}");
    }
    scratch.succeed("report it");
    let page = scratch.read("it/report.html");
    assert!(page.contains("&lt;b&gt;Zoë") && !page.contains("<b>") && !page.contains("<script>alert"));
}

#[test]
fn a_stored_contest_starts_no_entrant_without_consent() {
    let scratch = Scratch::new();
    scratch.enter("ada", SWEEP, "");
    scratch.enter("back", BACKWARDS, "");
    scratch.succeed(&format!("{CONTEST} --games 4 --out it"));
    scratch.fail("tournament --config it/run.toml --out again", 2, "--allow-bots");
    scratch.succeed("tournament --config it/run.toml --entrants class --out again");
    scratch.assert_same_tables("it", "again");
    std::fs::rename(scratch.path("class"), scratch.path("moved")).unwrap();
    scratch.fail("verify it --allow-bots", 2, "is not here");
}

#[test]
fn check_and_run_take_a_folder_of_entrants_or_one_entrants_own() {
    let scratch = Scratch::new();
    scratch.enter("ada", SWEEP, "");
    scratch.enter("cheat", "echo A1", "");
    let rules = "--board 1x6 --fleet 2";
    assert_says(&scratch.succeed(&format!("check class/ada {rules}")).out, &["ada:", "passed all"]);
    scratch.fail(&format!("check class {rules}"), 1, "1 of 2 entrants failed: cheat");
    let strategies = |flags: &str| {
        crate::scratch::column(
            &scratch.succeed(&format!("run {flags} {rules} --games 9 --format csv")).out,
            "strategy",
        )
    };
    assert_eq!(strategies("--entrants class/ada"), ["ada"]);
    assert_eq!(strategies("random --entrants class --on-fault forfeit"), ["random", "ada", "cheat"]);
}
