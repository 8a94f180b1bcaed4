//! What every command does with its standard output.

use std::io;

use crate::scratch::{PROGRAM, Ran, Scratch, assert_says, column};

const PRINTERS: [&str; 9] = [
    "--help",
    "list",
    "man",
    "completions bash",
    "replay density",
    "heatmap",
    "solve --board 3x3 --fleet 2",
    "play --ships random",
    "advise",
];

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let scratch = Scratch::new();
    for line in PRINTERS {
        let (_, writer) = io::pipe().unwrap();
        let ran = Ran::from(scratch.command(PROGRAM).args(line.split(' ')).stdout(writer).output().unwrap());
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{line}");
    }
}

#[test]
fn colour_stays_out_of_a_pipe_and_yields_to_no_color() {
    let scratch = Scratch::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = scratch.command(PROGRAM);
        command.arg("heatmap").env_clear().envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    let settings: [&[&str]; 3] = [&[], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]];
    assert_eq!(settings.map(is_coloured), [false, true, false]);
}

#[test]
fn a_choice_is_read_in_any_letter_case() {
    let line = "run Random --games 1 --format CSV --on-fault Forfeit --simd OFF --rules Paper";
    assert_eq!(column(&Scratch::new().succeed(line).out, "faults"), ["0"]);
}

#[test]
fn the_list_the_man_page_and_the_completions_name_what_there_is() {
    let scratch = Scratch::new();
    assert_says(&scratch.succeed("list").out, &["hunt-target", "elusive", "salvo-hidden"]);
    assert_says(&scratch.succeed("man compare").out, &[".TH", "until\\-decided"]);
    assert_says(&scratch.succeed("completions bash").out, &["tournament", "--match-length"]);
}

#[test]
fn the_list_gives_each_option_with_its_default_and_values() {
    let scratch = Scratch::new();
    assert_says(&scratch.succeed("list").out, &["admiral:effort", "a whole number from 0 to 2"]);
    let csv = scratch.succeed("list strategies --format csv").out;
    assert!(csv.starts_with("kind,name,description,options\n"), "{csv}");
    assert_eq!(column(&csv, "name").len(), 9);
    assert_says(&csv, &["smart=false (true or false)"]);
}
