//! Studies of a bot that takes an option.

use crate::scratch::{Scratch, assert_says, column};

const MINE: &str = "--board 1x6 --fleet 2 --threads 1 --bot 'mine=sh bot.sh {first}'";

/// Fires along the row from the column `first` on, notes each game, and gives up at once if `broken-FIRST` exists.
fn with_bot() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "bot.sh",
        "while read -r word rest; do
            case $word in
                'ready?') echo ready shoot ;;
                game) shot=0; echo $1 >> games ;;
                shoot) [ -e broken-$1 ] && exit 3; echo A$((($1 + shot + 5) % 6 + 1)); shot=$((shot + 1)) ;;
            esac
        done\n",
    );
    scratch
}

#[test]
fn a_failure_names_its_setting_and_finished_points_are_not_played_again() {
    let scratch = with_bot();
    let line = format!("sweep mine {MINE} --vary first=1..3 --games 400");
    scratch.write("broken-3", "");
    scratch.fail(&format!("{line} --out kept"), 1, "at first=3");
    std::fs::remove_file(scratch.path("broken-3")).unwrap();
    scratch.write("games", "");
    scratch.succeed(&format!("{line} --out kept"));
    let played = |first: &str| scratch.read("games").lines().filter(|&line| line == first).count();
    assert!(played("1") < 100 && played("2") < 100 && played("3") == 400);
    scratch.succeed(&format!("{line} --out unbroken"));
    scratch.assert_same("kept", "unbroken");
}

#[test]
fn a_finished_sweep_stays_while_its_growth_fails() {
    let scratch = with_bot();
    scratch.succeed(&format!("sweep mine {MINE} --vary first=1,2 --games 20 --out kept"));
    scratch.write("broken-4", "");
    scratch.fail(&format!("sweep mine {MINE} --vary first=1..4 --games 20 --out kept"), 1, "at first=4");
    scratch.succeed("verify kept --allow-bots");
    let ran =
        scratch.succeed(&format!("sweep mine {MINE} --vary first=1..3 --games 20 --out kept --format csv"));
    assert_eq!(column(&ran.out, "first"), ["1", "2", "3"]);
    assert_eq!(scratch.list("kept"), ["checkpoint.jsonl", "run.toml", "sweep.csv"]);
}

#[test]
fn an_edited_bot_is_refused_even_if_only_a_later_setting_shows_it() {
    for edit in ["echo A$((($1 + shot + 4)", "echo A$((($1 * $1 + shot + 5)"] {
        let scratch = with_bot();
        let line = format!("sweep mine {MINE} --vary first=1,2 --games 20 --out kept");
        scratch.succeed(&line);
        scratch.edit("bot.sh", "echo A$((($1 + shot + 5)", edit);
        scratch.fail(&line, 2, "has changed");
        assert_says(&scratch.succeed(&format!("{line} --same-players")).err, &["already finished"]);
        scratch.fail("verify kept --allow-bots", 1, "differs");
        scratch.succeed(&format!("{line} --force"));
        scratch.succeed("verify kept --allow-bots");
    }
}

#[test]
fn a_folder_starts_its_bot_only_when_allowed() {
    let scratch = with_bot();
    scratch.succeed(&format!("tune mine:first=3 {MINE} --vary first=1..6 --games 500 --out tuned"));
    scratch.write("games", "");
    scratch.succeed("report tuned");
    scratch.fail("verify tuned", 2, "--allow-bots");
    scratch.fail("tune --config tuned --out again", 2, "--allow-bots");
    assert_eq!(scratch.read("games"), "");
}

#[test]
fn an_option_that_is_named_like_a_column_has_its_own_and_negative_values_stay_numbers() {
    let flags = MINE.replace("{first}", "{seed}");
    let ran =
        with_bot().succeed(&format!("sweep mine {flags} --vary option.seed=-1..0 --games 10 --format csv"));
    assert_eq!(
        (column(&ran.out, "option.seed"), column(&ran.out, "seed")),
        (vec!["-1".into(), "0".into()], vec!["1".to_owned(); 2])
    );
}

#[test]
fn a_fault_on_a_bred_fleet_can_be_replayed() {
    let scratch = with_bot();
    // Its trial games and those on uniform fleets come first.
    scratch.edit("bot.sh", "[ -e broken-$1 ]", "[ $(wc -l < games) -gt 40 ]");
    let ran = scratch.fail(&format!("exploit mine:first=1 {MINE} --games 1000 --out worst"), 1, "at round 1");
    let replay = ran.err.lines().find_map(|line| line.strip_prefix("to see that game: gunnery ")).unwrap();
    scratch.fail(replay, 1, "mine:first=1");
}
