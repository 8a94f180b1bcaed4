//! Shapes, blocked cells, wrecks and draws, as a bot hears of them.

use super::shell::{ROW, SWEEP, script};
use crate::scratch::{Scratch, assert_says, column};

/// What the first process was sent.
fn sent(scratch: &Scratch) -> String {
    scratch
        .read("log")
        .lines()
        .filter_map(|line| Some(line.strip_prefix("mine#1 > ")?.to_owned() + "\n"))
        .collect()
}

#[test]
fn a_bot_that_does_not_offer_what_the_rules_need_is_refused_before_any_game() {
    for (offers, rules, word) in [
        ("", "--fleet HX", "shapes"),
        ("", "--fleet 2 --blocked A6", "blocked"),
        ("shapes", "--fleet HX --blocked A6", "blocked"),
        ("blocked", "--fleet X.X --blocked A6", "shapes"),
    ] {
        let scratch =
            Scratch::with_script(&script("", SWEEP).replace("shoot place", &format!("shoot place {offers}")));
        for line in ["run mine", "run random --placement mine", "tournament random mine"] {
            let ran = scratch.with_mine(&format!("{line} --board 1x6 {rules} --log-protocol log"));
            ran.fails(1, &["mine does not offer to play", &format!("put \"{word}\" after \"ready\"")]);
            assert!(!scratch.read("log").contains("> game"), "{line} {rules}");
        }
    }
}

#[test]
fn an_entrant_that_does_not_offer_it_is_disqualified() {
    let scratch = Scratch::with_bot(SWEEP);
    let line = "tournament random parity mine --board 1x6 --fleet HX --on-fault forfeit --equal-turns --games 4 --out it";
    assert_says(
        &scratch.with_mine(line).success(),
        &["mine is disqualified: it does not offer to play shaped ships"],
    );
    assert_eq!(scratch.rows("it/standings.csv")[2]["draws"], "0");
}

#[test]
fn the_greeting_draws_each_shape_and_lists_the_blocked_cells() {
    let scratch = Scratch::with_script(&script("", SWEEP).replace("shoot place", "shapes blocked"));
    let rules = "--board 1x9 --fleet 2,H.X --flips --blocked A8-A9";
    scratch.with_mine(&format!("run mine {rules} --games 9 --threads 1 --log-protocol log")).success();
    assert_says(&sent(&scratch), &["\nship 2 2\nship 2 H.X\nshape H.X\nflips\nblocked A8 A9\nready?\n"]);
}

#[test]
fn wrecks_a_fixed_salvo_and_draws_need_no_offer() {
    let scratch = Scratch::with_bot(SWEEP);
    let rules = "--flips --wrecks shown --turns salvo --salvo-size 1 --equal-turns";
    let line =
        format!("tournament mine@mine mine@mine {ROW} {rules} --games 2 --log-protocol log --format csv");
    assert_eq!(column(&scratch.with_mine(&line).success(), "draws"), ["2", "2"]);
    assert_says(
        &sent(&scratch),
        &[
            "\nwrecks shown\nsalvo-size 1\nequal-turns\nready?\n",
            "\nhit A2\nsunk 2\nwreck A1 A2\n",
            "\nend drawn\n",
        ],
    );
}

#[test]
fn a_sweep_refuses_it_before_the_points_that_it_could_play() {
    let scratch = Scratch::with_bot(SWEEP);
    let line = "sweep mine --board 1x6 --fleet 2 --vary blocked=none,A6 --games 5 --log-protocol log";
    scratch.with_mine(line).fails(1, &["does not offer to play with blocked cells"]);
    assert!(!scratch.read("log").contains("> game"));
}
