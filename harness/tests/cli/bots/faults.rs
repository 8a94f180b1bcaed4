//! Each fault, from a bot written to commit it.

use super::shell::{ROW, SWEEP, script};
use crate::scratch::{Ran, Scratch, column};

/// Longer than a test is allowed, so that passing shows that the limit was not what ended the wait.
const PATIENT: &str = "--move-timeout 1000 --greeting-timeout 1000";

fn run(scratch: &Scratch, flags: &str) -> Ran {
    scratch.with_mine(&format!("run mine {ROW} --games 5 --out out {flags}"))
}

#[track_caller]
fn assert_fault(on_shoot: &str, words: &str) {
    run(&Scratch::with_bot(on_shoot), PATIENT).fails(1, &["game 0", "mine", words, "> shoot 1"]);
}

#[test]
fn a_bot_that_cannot_start_is_named_and_never_scored() {
    let scratch = Scratch::new();
    let outcome = scratch.run("run mine --bot mine=./nowhere --on-fault forfeit --out out");
    outcome.fails(1, &["mine could not be started", "./nowhere"]);
    assert!(!scratch.path("out/summary.csv").exists());
}

#[test]
fn a_bot_that_dies_in_the_greeting_shows_the_end_of_its_standard_error() {
    let scratch = Scratch::with_script("seq 1 500 >&2; echo no such module >&2; exit 3");
    let outcome = run(&scratch, &format!("{PATIENT} --on-fault forfeit"));
    outcome.fails(1, &["mine exited with status 3", "500\n", "no such module"]);
    assert!(!outcome.err.contains("  400\n") && !scratch.path("out/summary.csv").exists());
}

#[test]
fn a_bot_that_never_greets_meets_the_greeting_timeout() {
    let outcome = run(&Scratch::with_script("sleep 1000"), "--greeting-timeout 0.2 --on-fault forfeit");
    outcome.fails(1, &["mine did not finish the greeting within 0.2 s"]);
}

#[test]
fn a_wrong_greeting_is_quoted() {
    run(&Scratch::with_script("echo Hello; cat >/dev/null"), PATIENT)
        .fails(1, &["replied \"Hello\" to the greeting"]);
}

#[test]
fn a_bot_is_not_asked_to_do_what_it_did_not_offer() {
    let scratch = Scratch::with_script("echo ready shoot; cat >/dev/null");
    scratch.with_mine("run random --placement mine").fails(1, &["mine does not offer to place"]);
}

#[test]
fn a_crash_is_noticed_at_once() {
    assert_fault("exit 7", "exited with status 7");
    assert_fault("kill -9 $$", "crashed with signal 9");
}

#[test]
fn a_crash_is_noticed_even_if_a_child_keeps_the_pipe_open() {
    assert_fault("sleep 1000 & exit 7", "exited with status 7");
}

#[test]
fn a_closed_output_is_named() {
    assert_fault("exec >&-; sleep 1000", "closed its standard output");
}

#[test]
fn a_hang_meets_the_move_timeout() {
    run(&Scratch::with_bot("sleep 1000"), "--move-timeout 200ms").fails(1, &["did not reply within 0.2 s"]);
}

#[test]
fn a_reply_without_a_newline_is_named() {
    run(&Scratch::with_bot("printf A1"), "--move-timeout 2").fails(1, &["end each reply with a newline"]);
}

#[test]
fn an_endless_line_is_named() {
    assert_fault("yes | tr -d '\\n'", "a line over 64 KB");
}

#[test]
fn a_flood_is_named() {
    assert_fault("yes ''", "flooded its output");
    run(&Scratch::with_bot("yes '# thinking'"), PATIENT).fails(1, &["flooded its output", "< # thinking"]);
    assert_fault("yes A1", "flooded its output");
}

#[test]
fn bytes_that_are_not_utf8_are_named() {
    assert_fault("printf 'A\\377\\n'", "not UTF-8");
}

#[test]
fn a_bot_that_stops_reading_is_named() {
    assert_fault("exec <&-; echo A1; sleep 1000", "stopped reading its input");
    run(&Scratch::with_bot("echo A1; sleep 1000"), "--move-timeout 2")
        .fails(1, &["stopped reading its input"]);
}

#[test]
fn illegal_shots_are_named_with_the_last_lines() {
    assert_fault("echo A1", "fired at A1 twice");
    assert_fault("echo A7", "fired at A7, which is off the board");
    assert_fault("echo A1 A2", "called 2 shots where 1 were due");
    assert_fault("echo 0 3", "< 0 3");
}

#[test]
fn a_bot_cannot_send_escapes_to_the_terminal() {
    let outcome = run(&Scratch::with_bot("printf '\\033[2J\\n' >&2; printf '\\033[2J\\n'"), PATIENT);
    outcome.fails(1, &["where a cell such as B3 was due"]);
    assert!(!outcome.err.contains('\x1b'));
}

#[test]
fn an_illegal_fleet_is_named() {
    let outcome = Scratch::with_bot(SWEEP).with_mine("run random --placement mine --fleet 3 --games 5");
    outcome.fails(1, &["mine placed an illegal fleet", "< A1-A2"]);
}

#[test]
fn a_forfeited_game_scores_the_whole_board_and_the_bot_is_restarted() {
    let sound = Scratch::with_bot(SWEEP);
    run(&sound, "--per-game").success();
    let mut expected = column(&sound.read("out/games.csv"), "shots");
    assert!(expected[1] != "6" || expected[3] != "6");
    (expected[1], expected[3]) = ("6".into(), "6".into());

    let scratch =
        Scratch::with_script(&script("echo >>starts", &format!("[ $games = 2 ] && exit 1; {SWEEP}")));
    let table = run(&scratch, "--per-game --on-fault forfeit").success();
    assert_eq!(column(&scratch.read("out/games.csv"), "shots"), expected);
    assert_eq!(column(&scratch.read("out/summary.csv"), "faults"), ["2"]);
    assert_eq!(scratch.read("starts").len(), 2 + 3, "twice for its trial games, and thrice for the run");
    assert!(table.contains("faults"), "{table}");
}

#[test]
fn a_forfeited_duel_is_lost() {
    let line = format!("tournament mine random {ROW} --games 10 --on-fault forfeit --format csv");
    let standings = Scratch::with_bot("echo Z9").with_mine(&line).success();
    assert_eq!(column(&standings, "player"), ["random", "mine"]);
    assert_eq!(column(&standings, "wins"), ["10", "0"]);
}
