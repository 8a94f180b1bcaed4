//! The examples that are shipped, played for real.

use std::{fs, path::Path, process::Command};

use crate::scratch::{PROGRAM, Scratch, assert_says, column, source};

/// Compiles the C example to `./bot`, with the compiler that Rust links through.
pub fn compile(scratch: &Scratch, edit: impl Fn(String) -> String) {
    scratch.write("bot.c", edit(fs::read_to_string(source("examples/example_bot.c")).unwrap()));
    assert!(
        Command::new("cc")
            .arg(scratch.path("bot.c"))
            .arg("-o")
            .arg(scratch.path("bot"))
            .status()
            .unwrap()
            .success()
    );
}

/// The path of a cargo example. `cargo test` has built it, unless it was asked for only some targets.
fn example(name: &str) -> String {
    let folder = Path::new(PROGRAM).parent().unwrap();
    let path = folder.join("examples").join(name);
    if !path.exists() {
        let release = folder.ends_with("release").then_some("--release");
        assert!(
            Command::new(env!("CARGO"))
                .args(["build", "--examples"])
                .args(release)
                .status()
                .unwrap()
                .success()
        );
    }
    path.to_str().unwrap().to_owned()
}

/// Checks a bot, and shows that it beats `random` with the same bytes on any number of threads.
fn put_through_its_paces(scratch: &Scratch, command: &str, placement: &str) {
    assert_says(
        &scratch.run(&format!("check \"{command}\" --greeting-timeout 60")).success(),
        &["passed all", "pass  shoots under planes", "pass  shoots under 3x11 with blocked cells"],
    );
    let flags = format!("--bot \"mine={command}\" --placement {placement} --greeting-timeout 60");
    for threads in [1, 3] {
        let games = "--board 5x5 --fleet 3,2 --games 2500 --per-game";
        scratch.run(&format!("run mine {flags} {games} --threads {threads} --out {threads}")).success();
    }
    assert_eq!(scratch.read("1/games.csv"), scratch.read("3/games.csv"));
    let comparison = scratch.run(&format!("compare random mine {flags} --games 30 --format csv")).success();
    assert_eq!(column(&comparison, "verdict"), ["better"]);
}

#[test]
fn the_c_bot_plays() {
    let scratch = Scratch::new();
    compile(&scratch, |source| source);
    put_through_its_paces(&scratch, "./bot", "uniform");
}

#[test]
#[ignore = "needs Python 3"]
fn the_python_bot_shoots_and_hides() {
    let command = format!("python3 '{}'", source("examples/example_bot.py").display());
    put_through_its_paces(&Scratch::new(), &command, "mine");
}

#[test]
fn the_trivial_bot_passes_the_check() {
    assert_says(
        &Scratch::new().run(&format!("check '{}'", example("trivial_bot"))).success(),
        &[
            "passed all",
            "skip  shoots under planes: it does not offer \"shapes\"",
            "pass  shoots under 5x6 with shown wrecks",
        ],
    );
}

#[test]
fn the_rust_example_gets_the_whole_command_line() {
    let scratch = Scratch::new();
    let mut command = assert_cmd::Command::new(example("own_strategy"));
    command
        .current_dir(scratch.path(""))
        .args("compare parity mine --placement northern --games 60 --format csv".split(' '));
    let comparison = String::from_utf8(command.unwrap().stdout).unwrap();
    assert_eq!(column(&comparison, "verdict"), ["better"]);
}

/// The greatest gap between the two strategies' cumulative distributions of shots, times the root of half the games.
fn kolmogorov_smirnov(rules: &str, own: &str, served: &str) -> f64 {
    const GAMES: f64 = 2000.0;
    let scratch = Scratch::new();
    let bot = format!("--bot \"served='{}' {served}\"", example("serve"));
    scratch
        .run(&format!("run {own} served {bot} --board 6x7 --fleet 4,3,2,2 {rules} --games {GAMES} --out out"))
        .success();
    let histogram = scratch.read("out/histogram.csv");
    let mut surplus = [0.0; 43];
    for row in histogram.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
        let sign = if row[0] == "served" { 1.0 } else { -1.0 };
        surplus[row[1].parse::<usize>().unwrap()] += sign * row[2].parse::<f64>().unwrap() / GAMES;
    }
    let gaps = (1..=surplus.len()).map(|shots| surplus[..shots].iter().sum::<f64>().abs());
    gaps.fold(0.0, f64::max) * (GAMES / 2.0).sqrt()
}

#[test]
fn a_served_strategy_has_its_own_distribution_of_shots() {
    // The statistic's upper 1% point.
    const CRITICAL: f64 = 1.63;
    for rules in [
        "--rules classic",
        "--rules salvo",
        "--rules russian",
        "--answers sunk --wrecks shown --blocked C3-D4",
    ] {
        let statistic = kolmogorov_smirnov(rules, "density", "density");
        assert!(statistic < CRITICAL, "{rules}: {statistic}");
    }
    assert!(kolmogorov_smirnov("", "density", "parity:smart=true") > CRITICAL);
}
