//! No bot, nor any child of one, outlives the program.

use rustix::process::{Pid, Signal, test_kill_process};

use crate::rig::{ROW, Rig, SWEEP, script, stop, wait_until};

/// A bot that ignores polite signals and the end of its input, and has a child and an orphan.
fn clinging(on_shoot: &str) -> Rig {
    let daemon = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let prelude = format!(
        "trap '' INT TERM HUP; echo $$ >>ids; sleep 1000 & echo $! >>ids
        ({daemon} sleep 1000 & echo $! >>ids)"
    );
    Rig::with_script(&format!("{}sleep 1000", script(&prelude, on_shoot)))
}

#[track_caller]
fn assert_all_gone(rig: &Rig) {
    let ids: Vec<Pid> =
        rig.read("ids").lines().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()).collect();
    assert!(ids.len() >= 3);
    wait_until(|| ids.iter().all(|&id| test_kill_process(id).is_err()));
}

#[test]
fn nothing_outlives_a_normal_end() {
    let rig = clinging(SWEEP);
    rig.with_mine(&format!("run mine --placement mine {ROW} --games 3")).success();
    assert_all_gone(&rig);
}

#[test]
fn nothing_outlives_an_error() {
    let rig = clinging("echo Z9");
    rig.with_mine("run mine --games 5000 --threads 2").fails(1, &["off the board"]);
    assert_all_gone(&rig);
}

#[test]
fn nothing_outlives_a_restart() {
    let rig = clinging("exit 1");
    rig.with_mine(&format!("run mine {ROW} --games 3 --on-fault forfeit")).success();
    assert_all_gone(&rig);
}

#[test]
fn nothing_outlives_a_signal_while_a_bot_hangs() {
    for command in
        ["run mine --on-fault forfeit", "replay mine --game 0", "play mine --ships random --second"]
    {
        for signal in [Signal::INT, Signal::TERM] {
            let rig = clinging("echo hung >state; sleep 1000");
            let child = rig.spawn(&format!("{command} --bot 'mine=sh bot.sh' --move-timeout 1000"));
            rig.wait_for("state", "hung");
            assert_eq!(stop(child, signal), Some(130), "{command}");
            assert_all_gone(&rig);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hung_bot_dies_even_if_the_program_is_killed_outright() {
    let rig = Rig::with_bot("echo $$ >id; exec sleep 1000");
    let child = rig.spawn("replay mine --game 0 --bot 'mine=sh bot.sh' --move-timeout 1000");
    rig.wait_for("id", "\n");
    assert_eq!(stop(child, Signal::KILL), None);
    // Nobody may be left to reap it.
    let status = format!("/proc/{}/status", rig.read("id").trim());
    wait_until(|| std::fs::read_to_string(&status).map_or(true, |status| status.contains("zombie")));
}

#[test]
fn a_bot_gets_its_last_lines_and_the_end_of_its_input() {
    let rig = Rig::with_script(&format!("tee heard | ({}); echo tidy >state", script("", SWEEP)));
    rig.with_mine(&format!("run mine {ROW} --games 1")).success();
    assert!(rig.read("heard").ends_with("\nend\n"));
    assert_eq!(rig.read("state"), "tidy\n");
}
