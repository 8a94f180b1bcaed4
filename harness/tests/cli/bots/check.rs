//! `check` tells a bot's author exactly what is wrong. The bots are the C example, spoilt in one way each.

use super::examples::compile;
use crate::scratch::{Ran, Scratch, assert_says};

fn check_with(sound: &str, spoilt: &str, flags: &str) -> Ran {
    let scratch = Scratch::new();
    compile(&scratch, |source| {
        assert!(source.contains(sound));
        source.replace(sound, spoilt)
    });
    let outcome = scratch.run(&format!("check ./bot {flags}"));
    outcome.fails(1, &["the bot failed"]);
    outcome
}

#[test]
fn a_bot_that_never_flushes_is_told_so() {
    let outcome = check_with("fflush(stdout);", "", "--greeting-timeout 2");
    assert_says(&outcome.out, &["FAIL  finishes the greeting", "it does not flush its output"]);
}

#[test]
fn a_bot_that_ignores_the_seed_fails_only_that_step() {
    let outcome = check_with("&state) == 1", "&(unsigned long long){0}) == 1", "");
    assert_says(&outcome.out, &["FAIL  shoots the same from the same seed", "after another match"]);
    assert_eq!(outcome.out.matches("FAIL").count(), 1);
}

#[test]
fn a_bot_that_knows_no_volleys_fails_under_salvo() {
    let outcome = check_with("while (number-- > 0) shoot();", "shoot();", "");
    assert_says(
        &outcome.out,
        &["pass  shoots under classic", "FAIL  shoots under salvo: the bot called 1 shots"],
    );
}

#[test]
fn a_bot_that_swaps_rows_and_columns_fails_on_an_oblong_board() {
    let outcome = check_with("&rows, &columns", "&columns, &rows", "");
    assert_says(&outcome.out, &["pass  shoots under paper", "FAIL  shoots under 4x13", "off the board"]);
}

#[test]
fn rules_flags_choose_the_rules_that_are_checked() {
    let outcome = check_with("&rows, &columns", "&columns, &rows", "--board 3x9 --fleet 3,2");
    assert_says(&outcome.out, &["3x9", "off the board"]);
    assert!(!outcome.out.contains("salvo"));
}

#[test]
fn a_bot_that_chokes_on_a_new_line_is_told_so() {
    let outcome = check_with("fflush(stdout);", "fflush(stdout); if (line[0] == 'x') return 9;", "");
    assert_says(&outcome.out, &["FAIL  shoots when sent lines that it does not know", "status 9"]);
}

#[test]
fn a_bot_that_outstays_its_input_is_told_so() {
    let outcome = check_with("return 0;", "for (;;) { extern int pause(void); pause(); }", "");
    assert_says(&outcome.out, &["FAIL  exits when its input ends"]);
}

#[test]
fn a_missing_program_fails_the_first_step() {
    let outcome = Scratch::new().run("check ./nowhere");
    outcome.fails(1, &["failed 1 of 1 step"]);
    assert_says(&outcome.out, &["could not be started"]);
}
