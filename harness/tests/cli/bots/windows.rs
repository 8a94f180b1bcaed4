//! Bots on Windows, where the example `unruly_bot` stands in for the shell scripts.

use std::{
    fs::{self, File},
    path::Path,
};

use super::shell::ROW;
use crate::scratch::{PROGRAM, Ran, Scratch, Signal, assert_says, column, stop, wait_until};

/// A folder with the bot at this path in it.
fn with_bot(path: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(path, fs::read(Path::new(PROGRAM).with_file_name("examples/unruly_bot.exe")).unwrap());
    scratch
}

fn run(scratch: &Scratch, command: &str, flags: &str) -> Ran {
    let line = format!("run mine {ROW} {flags} --force --format csv --bot");
    scratch
        .command(PROGRAM)
        .args(line.split_whitespace())
        .arg(format!("mine={command}"))
        .output()
        .unwrap()
        .into()
}

fn assert_all_gone(scratch: &Scratch) {
    for name in ["bot.lock", "child.lock"] {
        wait_until(|| File::open(scratch.path(name)).unwrap().try_lock().is_ok());
    }
}

#[test]
fn a_path_with_a_drive_and_spaces_is_taken_bare_or_in_either_quotes() {
    let scratch = with_bot(r"My Bots\new.exe");
    let path = scratch.path(r"My Bots\new.exe").display().to_string();
    assert!(path.contains(r":\"));
    for command in [
        path.clone(),
        format!("\"{path}\" sweep"),
        format!("'{path}' sweep"),
        r#""My Bots\new" sweep"#.into(),
    ] {
        assert_eq!(column(&run(&scratch, &command, "--games 500").success(), "max"), ["6"], "{command}");
    }
}

#[test]
fn an_entrant_is_started_in_its_own_folder_which_is_stored_with_slashes() {
    let scratch = with_bot("class/ada/bot.exe");
    scratch.write("class/ada/bot.toml", r"command = '.\bot sweep'");
    scratch.succeed(&format!("tournament random --entrants class --seed 1 {ROW} --games 10 --out it"));
    assert_says(&scratch.read("it/run.toml"), &["\"class/ada\""]);
}

#[test]
fn a_crash_gives_its_status_and_its_last_words() {
    run(&with_bot("bot.exe"), "bot crash", "--games 1").fails(1, &["exited with status 3", "out of powder"]);
}

#[test]
fn a_flood_is_a_fault() {
    run(&with_bot("bot.exe"), "bot flood", "--games 1").fails(1, &["flooded its output"]);
}

#[test]
fn a_missing_program_is_named() {
    run(&Scratch::new(), r"C:\nowhere\bot.exe", "--games 1").fails(1, &["could not be started", "nowhere"]);
}

#[test]
fn a_bot_that_overruns_its_time_is_ended_with_its_child() {
    let scratch = with_bot("bot.exe");
    run(&scratch, "bot hang", "--games 1 --move-timeout 5").fails(1, &["did not reply within 5 s"]);
    assert_all_gone(&scratch);
}

#[test]
fn a_bot_and_its_child_die_when_the_program_is_killed_outright() {
    let scratch = with_bot("bot.exe");
    let program = scratch.converse(&format!("run mine {ROW} --bot 'mine=bot hang' --move-timeout 1000"));
    ["bot.txt", "child.txt"].iter().for_each(|name| scratch.wait_for(name, "alive"));
    assert!(File::open(scratch.path("child.lock")).unwrap().try_lock().is_err());
    stop(program, Signal::Kill);
    assert_all_gone(&scratch);
}

#[test]
fn a_changed_file_is_noticed_however_windows_lets_it_be_named() {
    let (scratch, tools) = (Scratch::new(), with_bot("bot.exe"));
    let [bot, data] = ["bot", "data.json"].map(|name| tools.path(name).display().to_string());
    tools.write("data.json", "1");
    scratch.write("weights.json", "1");
    scratch.write("settings.ini", format!("Weights.JSON\r\n{data}"));
    let line = format!("run mine {ROW} --games 9 --out it --bot 'mine=\"{bot}\" sweep settings.ini'");
    for file in [tools.path("bot.exe"), tools.path("data.json"), scratch.path("weights.json")] {
        scratch.succeed(&format!("{line} --force"));
        fs::write(&file, [fs::read(&file).unwrap(), b"2".to_vec()].concat()).unwrap();
        scratch.fail(&line, 2, "changed");
    }
}
