//! What a sound bot is sent, and what it may send back.

use std::{fs, os::unix::fs::PermissionsExt};

use super::shell::{ROW, SWEEP, script};
use crate::scratch::{Scratch, assert_says, column, source};

#[test]
fn the_transcript_in_the_manual_is_what_a_bot_is_sent() {
    let manual = fs::read_to_string(source("docs/bots.md")).unwrap();
    let transcript = manual.split("## Transcript").nth(1).unwrap().split("```text\n").nth(1).unwrap();
    let transcript = transcript.split("```").next().unwrap();
    // A bot that gives the manual's replies, each process its own.
    let scratch = Scratch::with_script(
        "while read -r word rest; do
            case $word in
                'ready?') echo ready shoot place shapes blocked ;;
                place) grep -h '^mine#. < .*-' manual | cut -d' ' -f3- ;;
                shoot) n=$((n + 1)); grep '^mine#. < [A-Z][0-9]$' manual | cut -d' ' -f3- | sed -n ${n}p ;;
            esac
        done",
    );
    scratch.write("manual", transcript);
    scratch.with_mine("replay mine --placement mine --board 3x4 --fleet 3,2 --log-protocol log").success();
    let without_seeds = |log: &str| -> Vec<String> {
        log.lines().map(|line| line.split_inclusive("> game ").next().unwrap().to_owned()).collect()
    };
    assert_eq!(without_seeds(&scratch.read("log")), without_seeds(transcript));
}

#[test]
fn untidy_replies_play_the_same_games() {
    let games = |script: &str| {
        let scratch = Scratch::with_script(script);
        scratch.with_mine(&format!("run mine {ROW} --games 20 --per-game --out out")).success();
        scratch.read("out/games.csv")
    };
    let untidy = script("", "printf '\\r\\n# hmm\\n  a %s \\t\\r\\n\\n' $shot");
    let untidy = untidy.replace("echo ready shoot place", "printf '\\357\\273\\277 Ready  SHOOT\\r\\n'");
    assert_eq!(games(&untidy), games(&script("", SWEEP)));
}

#[test]
fn a_path_with_spaces_works_quoted_or_bare() {
    let scratch = Scratch::new();
    scratch.write("my bot", format!("#!/bin/sh\n{}", script("", SWEEP)));
    fs::set_permissions(scratch.path("my bot"), fs::Permissions::from_mode(0o755)).unwrap();
    for command in ["sh 'my bot'", "sh my\\\\ bot", "./my bot"] {
        scratch
            .run(&format!("run mine {ROW} --games 2 --bot \"mine={command}\" --out out --force"))
            .success();
    }
}

#[test]
fn the_command_is_not_run_by_a_shell() {
    let scratch = Scratch::with_script(&script("echo \"$@\" >arguments", SWEEP));
    scratch.run(&format!("run mine {ROW} --games 1 --bot 'mine=sh bot.sh $HOME * ; >file'")).success();
    assert_eq!(scratch.read("arguments"), "$HOME * ; >file\n");
}

#[test]
fn a_torrent_on_standard_error_blocks_nothing_and_its_end_is_logged() {
    let scratch = Scratch::with_script(&script("seq 1 500000 >&2", SWEEP));
    scratch
        .with_mine(&format!("run mine {ROW} --games 2 --log-protocol log --greeting-timeout 100"))
        .success();
    let log = scratch.read("log");
    assert!(log.ends_with("mine#1 ! 500000\n") && log.len() < 300_000, "{}", log.len());
}

#[test]
fn one_process_plays_many_games_and_none_both_hides_and_fires() {
    let scratch = Scratch::with_bot(SWEEP);
    let line = format!("run mine --placement mine {ROW} --games 3000 --log-protocol log --format csv");
    assert_eq!(column(&scratch.with_mine(&line).success(), "max"), ["2"]);
    let log = scratch.read("log");
    let asked = |request: &str| {
        let mut processes: Vec<_> = log.lines().filter_map(|line| line.strip_suffix(request)).collect();
        processes.dedup();
        processes
    };
    assert_eq!(asked(" > ready?").len(), 2);
    assert_ne!(asked(" > place"), asked(" > shoot 1"));
}

#[test]
fn a_bot_that_only_hides_hears_how_each_game_of_a_run_ended() {
    let scratch = Scratch::with_bot(SWEEP);
    scratch
        .with_mine(&format!("run random parity --placement mine {ROW} --games 5 --log-protocol log"))
        .success();
    let log = scratch.read("log");
    let words: Vec<_> =
        log.lines().filter_map(|line| line.strip_prefix("mine#1 > ")?.split(' ').next()).collect();
    assert!(words.ends_with(&["match", "game", "place", "enemy-shots", "end"].repeat(5)), "{log}");
}

#[test]
fn a_match_groups_games_and_a_duel_ends_with_the_enemy_shots() {
    let scratch = Scratch::with_bot(SWEEP);
    scratch
        .with_mine(&format!("tournament mine random {ROW} --games 12 --match-length 3 --log-protocol log"))
        .success();
    let log = scratch.read("log");
    let count = |word: &str| log.lines().filter(|line| line.split(' ').nth(2) == Some(word)).count();
    assert_eq!(["match", "game", "enemy-fleet", "enemy-shots", "end"].map(count), [4, 12, 12, 12, 12]);
    assert_says(&log, &["> end won", "> end lost"]);
}

#[test]
fn bad_bot_flags_are_refused_with_the_fix() {
    for (flags, fix) in [
        ("--bot python3", "NAME=COMMAND"),
        ("--bot mine=", "command is empty"),
        ("--bot \"mine=sh 'bot\"", "open quote"),
        ("--bot density=sh", "is taken"),
        ("--bot mine=sh --bot MINE=sh", "is taken"),
        ("--bot a@b=sh", "cannot name a bot"),
        ("--bot mine=sh --move-timeout 0", "250ms"),
        ("--bot mine=sh --log-protocol no/such/folder", "--log-protocol"),
    ] {
        Scratch::new().run(&format!("run random --games 1 {flags}")).fails(2, &[fix]);
    }
}
