use std::fs;

use super::EACH_KIND;
use crate::scratch::Scratch;

#[test]
fn a_run_is_repeated_from_its_run_toml_alone() {
    let sequential = "compare random parity --until-decided --margin 0.25 --on-fault forfeit";
    let from_files = "tournament random parity@file:path=in/fleets.csv --rules in/rules.toml";
    for experiment in EACH_KIND.into_iter().chain([sequential, from_files]) {
        let scratch = Scratch::new();
        scratch.write("in/rules.toml", "name = \"pond\"\nboard = \"3x4\"\nfleet = [3, 1]\n");
        scratch.write("in/fleets.csv", "A1-A3 C4\nA2-C2 B4\n");
        let line = format!("{experiment} --games 25 --seed 0xffffffffffffff00");
        let printed = scratch.succeed(&format!("{line} --dry-run")).out;
        assert_eq!(scratch.list(""), ["in"]);
        scratch.succeed(&format!("{line} --out first"));
        assert_eq!(printed == scratch.read("first/run.toml"), experiment != from_files);
        fs::remove_dir_all(scratch.path("in")).unwrap();
        let command = experiment.split(' ').next().unwrap();
        assert_eq!(printed, scratch.succeed(&format!("{command} --config first --dry-run")).out);
        scratch.succeed(&format!("{command} --config first/run.toml --out again"));
        scratch.assert_same("first", "again");
        let tables = scratch.list("first").into_iter().filter(|name| name.ends_with(".csv"));
        assert!(tables.into_iter().all(|name| !scratch.read(&format!("first/{name}")).contains("in/")));
    }
}

#[test]
fn a_short_file_reads_as_people_write_it_and_flags_override_it() {
    let scratch = Scratch::new();
    let flags = "run parity random --rules paper --board 9x9 --games 1k --match-length 2 --seed 8 --dry-run";
    let wanted = scratch.succeed(flags).out;
    for text in [
        "strategies = [\"parity\", \"random\"]\nrules = \"paper\"\nboard = \"9x9\"\ngames = 1_000\nmatch_length = 2",
        "\u{feff}Strategies = \"Parity, random\"\r\nGAMES = \"1k\"\r\nmatch-length = 2\r\nseed = 5\r\n\
         [Rules]\r\npreset = \"Paper\"\r\nboard = \"9X9\"\r\n",
        "players = [\"parity\", \"random\"]\nrules = \"paper\"\nboard = \"9x9\"\ngames = 1e3\nmatch_length = \"2\"\n",
    ] {
        scratch.write("mine.toml", text);
        assert_eq!(scratch.succeed("run --config mine.toml --seed 8 --dry-run").out, wanted, "{text}");
    }
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("seed = 1\ngmaes = 5", r#"line 2: unknown key "gmaes": did you mean "games"?"#),
        ("\n\ngames = -5", "line 3: give a number from 1 up"),
        ("games = 5\nGames = 6", "set twice"),
        ("on_fault = \"forfit\"", r#"did you mean "forfeit"?"#),
        ("strategies = 3", "line 1"),
        ("games = ", "line 1"),
        ("# nothing yet\n", "has no settings"),
        ("threads = 2", "give it with the command"),
        ("until_decided = true", "is for compare"),
        ("command = \"tournament\"", "give it to tournament as --config"),
        ("format = 4\nnew = true", "has format version 4"),
    ] {
        scratch.write("mine.toml", text);
        scratch.fail("run --config mine.toml", 2, cause);
        assert_eq!(scratch.list(""), ["mine.toml"]);
    }
}

#[test]
fn flags_change_the_rules_that_a_file_makes_and_are_named_after_them() {
    let scratch = Scratch::new();
    scratch.write("c.toml", "turns = \"salvo\"");
    scratch.succeed("run parity --config c.toml --fleet 3,2 --games 10 --out it");
    assert_eq!(scratch.rows("it/summary.csv")[0]["rules"], "salvo-hidden+3-2");
}
