//! No bot, nor any child of one, outlives the program.

use rustix::process::{Pid, test_kill_process};

use super::shell::{ROW, SWEEP, script};
use crate::scratch::{Scratch, Signal, stop, wait_until};

/// A bot that ignores polite signals and the end of its input, and has a child and an orphan.
fn clinging(on_shoot: &str) -> Scratch {
    let daemon = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let prelude = format!(
        "trap '' INT TERM HUP; echo $$ >>ids; sleep 1000 & echo $! >>ids
        ({daemon} sleep 1000 & echo $! >>ids)"
    );
    Scratch::with_script(&format!("{}sleep 1000", script(&prelude, on_shoot)))
}

#[track_caller]
fn assert_all_gone(scratch: &Scratch) {
    let ids: Vec<Pid> =
        scratch.read("ids").lines().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()).collect();
    assert!(ids.len() >= 3);
    wait_until(|| ids.iter().all(|&id| test_kill_process(id).is_err()));
}

#[test]
fn nothing_outlives_a_normal_end() {
    let scratch = clinging(SWEEP);
    scratch.with_mine(&format!("run mine --placement mine {ROW} --games 3")).success();
    assert_all_gone(&scratch);
}

#[test]
fn nothing_outlives_an_error() {
    let scratch = clinging("echo Z9");
    scratch.with_mine("run mine --games 5000 --threads 2").fails(1, &["off the board"]);
    assert_all_gone(&scratch);
}

#[test]
fn nothing_outlives_a_restart() {
    let scratch = clinging("exit 1");
    scratch.with_mine(&format!("run mine {ROW} --games 3 --on-fault forfeit")).success();
    assert_all_gone(&scratch);
}

#[test]
fn nothing_outlives_a_signal_while_a_bot_hangs() {
    for command in
        ["run mine --on-fault forfeit", "replay mine --game 0", "play mine --ships random --second"]
    {
        for signal in [Signal::Interrupt, Signal::Terminate] {
            let scratch = clinging("echo hung >state; sleep 1000");
            let child = scratch.converse(&format!("{command} --bot 'mine=sh bot.sh' --move-timeout 1000"));
            scratch.wait_for("state", "hung");
            assert_eq!(stop(child, signal), Some(130), "{command}");
            assert_all_gone(&scratch);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hung_bot_dies_even_if_the_program_is_killed_outright() {
    let scratch = Scratch::with_bot("echo $$ >id; exec sleep 1000");
    let child = scratch.converse("replay mine --game 0 --bot 'mine=sh bot.sh' --move-timeout 1000");
    scratch.wait_for("id", "\n");
    assert_eq!(stop(child, Signal::Kill), None);
    // Nobody may be left to reap it.
    let status = format!("/proc/{}/status", scratch.read("id").trim());
    wait_until(|| std::fs::read_to_string(&status).map_or(true, |status| status.contains("zombie")));
}

#[test]
fn a_bot_gets_its_last_lines_and_the_end_of_its_input() {
    let scratch = Scratch::with_script(&format!("tee heard | ({}); echo tidy >state", script("", SWEEP)));
    scratch.with_mine(&format!("run mine {ROW} --games 1")).success();
    assert!(scratch.read("heard").ends_with("\nend\n"));
    assert_eq!(scratch.read("state"), "tidy\n");
}
