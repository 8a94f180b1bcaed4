//! `play` and `advise` with shapes, heads, islands and house rules.

use crate::scratch::{Scratch, assert_says};

/// The one ship fills the open cells, with its head at either end.
const DART: &str = "--board 1x4 --fleet HXX --blocked A4";

fn typing(line: &str, input: &str) -> String {
    Scratch::new().typing(line, input).success()
}

#[test]
fn shapes_are_placed_by_their_cells_in_any_order_that_shows_the_head() {
    let input = "A1/A2/A3\nC3 C4 D3\nB1 A1 A2\nD2/D1/D3\nD3-D1\nquit\n";
    let out = typing("play random --board 4x4 --fleet XH/X.,HXX,1 --blocked C3 --seed 1", input);
    assert_says(
        &out,
        &["with any head first", "XH/X.> ", "ship 1 of the rules is XH/X.", "C3, which is blocked"],
    );
    assert_says(&out, &["write its head first", "A  #  H ", "D  #  #  H", "C  .  .  ^  ."]);
}

#[test]
fn a_wreck_is_told_and_drawn() {
    let out = typing(
        "play random --board 1x4 --fleet XHX --blocked A4 --wrecks shown --ships random",
        "hint\nA4\nA2\n",
    );
    assert_says(&out, &["Likeliest for a head: A2 (100.0%, head 100.0%).", "Sunk: XHX at A2/A1/A3."]);
    assert_says(&out, &["Not taken: A4 is blocked.", "^ blocked", "A =#=[@]=#= ^", "You win, with 1 shot."]);
}

#[test]
fn the_second_mover_may_draw() {
    let line = "play random --board 1x1 --fleet 1 --equal-turns --ships A1";
    let out = typing(line, "A1\n");
    assert_says(&out, &["random may finish the round", "The game is drawn"]);
    assert_says(out.split("Shots to sink that fleet:").nth(1).unwrap(), &["you", "density"]);
    assert_says(
        &typing(&format!("{line} --second"), "A1\n"),
        &["you may finish the round", "The game is drawn"],
    );
}

#[test]
fn advice_ends_with_the_last_head_and_takes_its_wreck() {
    let out = typing(
        &format!("advise {DART} --wrecks shown"),
        "A4 miss\nA1 hit\nhistory\nsunk\nA3 sunk @ A1 - A3\n",
    );
    assert_says(
        &out,
        &["A4, which is blocked", "Fire at A3 (100.0%, head 100.0%).", "write its cells after @"],
    );
    assert_says(&out, &["A =X==#==X= ^", "The fleet is sunk, in 2 shots."]);
}

#[test]
fn with_no_sinkings_the_odds_or_the_person_end_the_game() {
    let line = format!("advise {DART} --answers hit");
    assert_says(&typing(&line, "A1 hit\nA3 hit\n"), &["The fleet is sunk, in 2 shots."]);
    assert_says(&typing(&line, "A1 hit\nwon\n"), &["type won", "The fleet is sunk, in 1 shot."]);
}

#[test]
fn a_fixed_salvo_keeps_its_size() {
    let out =
        typing("advise --board 4x4 --fleet 2 --turns salvo --salvo-size 3", "shots 2\nA1 A2 m m\nm m m\n");
    assert_says(&out, &["3 shots in every volley", "that is 2 shots, and a turn has 3"]);
    let volleys = out.lines().filter_map(|line| line.strip_prefix("Fire at "));
    assert_eq!(volleys.map(|volley| volley.split(", ").count()).collect::<Vec<_>>(), [3, 3]);
}
