use super::CONTEST;
use crate::{
    bots::shell::SWEEP,
    scratch::{Scratch, assert_says, column},
};

#[test]
fn replay_from_a_folder_shows_the_duel_of_each_row() {
    let scratch = Scratch::new();
    scratch.succeed(
        "tournament parity density@elusive parity --games 4 --match-length 2 --seed 9 --rules salvo --per-game --out it",
    );
    for row in scratch.rows("it/games.csv") {
        let line =
            format!("replay '{}' '{}' --from it --game {}", row["opponent"], row["player"], row["game"]);
        let drawn = scratch.succeed(&line).out;
        assert_says(
            &drawn,
            &[&format!("of {} against", row["first_mover"]), &format!("\n{} won", row["winner"])],
        );
        let shooters = column(&scratch.succeed(&format!("{line} --format csv")).out, "player");
        let own = if row["first_mover"] == row["player"] { "0" } else { "1" };
        let fired = shooters.iter().filter(|it| *it == own).count();
        assert_eq!(
            [fired, shooters.len() - fired].map(|it| it.to_string()),
            [&*row["shots"], &row["opponent_shots"]]
        );
    }
}

#[test]
fn replay_from_a_run_needs_no_settings_and_refuses_what_the_folder_lacks() {
    let scratch = Scratch::new();
    let flags = "--seed 5 --board 6x7 --fleet 3,2 --placement edges";
    scratch.succeed(&format!("run parity:smart=true {flags} --games 9 --out one"));
    let wanted = scratch.succeed(&format!("replay parity:smart=true {flags} --game 8")).out;
    assert_eq!(scratch.succeed("replay --from one --game 8").out, wanted);
    assert_eq!(scratch.succeed("replay 'Parity:smart = true' --from one --game 8").out, wanted);
    scratch.fail("replay --from one --game 9", 2, "it has 0 to 8");
    scratch.fail("replay density --from one", 2, "parity:smart=true");
    scratch.fail("replay --from one --seed 2", 2, "--seed");
    scratch.fail("replay --from one --board 5x5", 2, "--board");
    scratch.succeed("compare parity density --games 9 --out two");
    scratch.fail("replay --from two", 2, "name one strategy");
}

#[test]
fn stored_duels_are_shown_with_no_bot_running() {
    let scratch = Scratch::new();
    scratch.enter("ada", SWEEP, "");
    scratch.enter("cheat", "echo Z9", "");
    scratch.succeed(&format!("{CONTEST} parity --games 6 --out it"));
    let played = scratch.succeed("replay ada parity --from it --game 3 --allow-bots").out;
    assert_says(&played, &["Game 3 of"]);

    scratch.write("class/ada/bot.sh", "touch ../../started");
    assert_says(&scratch.succeed("replay ada parity --from it").out, &["ada fires at", " won with "]);
    scratch.fail("replay ada parity --from it --game 3", 2, "--allow-bots");
    scratch.fail("replay ada cheat --from it", 1, "Z9");
    scratch.succeed("report it");
    assert_says(
        &scratch.read("it/report.html"),
        &["ada fires at", "cheat fires at", "forfeited", "Longest (ms)"],
    );
    assert!(!scratch.path("started").exists());
}

#[test]
fn a_faulty_bots_standard_error_is_kept_for_the_report_and_for_replay() {
    let scratch = Scratch::new();
    let crash = |words: &str| format!("echo \"{words} <b>$$\" >&2; exit 1");
    scratch.enter("shooter", &crash("IndexError in shoot"), "");
    scratch.enter("hider", SWEEP, "");
    scratch.edit("class/hider/bot.sh", "echo A1-A2", &crash("KeyError in place"));
    scratch.enter("starter", SWEEP, "");
    scratch.write("class/starter/bot.sh", crash("SyntaxError"));
    scratch.succeed(&format!("{CONTEST} parity --games 4 --out it"));
    scratch.succeed("verify it --allow-bots");
    scratch.enter("zoe", SWEEP, "");
    scratch.succeed(&format!("{CONTEST} parity --games 4 --out it"));

    scratch.succeed("report it");
    for (players, words) in [
        ("shooter parity", "IndexError in shoot"),
        ("hider zoe", "KeyError in place"),
        ("starter", "SyntaxError"),
    ] {
        scratch.run(&format!("replay {players} --from it")).fails(1, &["exited with status 1", words]);
        assert_says(&scratch.read("it/report.html"), &[&format!("{words} &lt;b&gt;")]);
    }
}
