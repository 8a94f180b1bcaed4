//! Rules from flags and from files, good and bad.

use crate::scratch::{Scratch, assert_says};

#[test]
fn impossible_rules_name_their_cause_and_write_nothing() {
    let scratch = Scratch::new();
    for (flags, cause) in [
        ("--board 0x5", "each side must be from 1 to 26"),
        ("--board 27x5", "each side must be from 1 to 26"),
        ("--board ten", "write ROWSxCOLUMNS"),
        ("--fleet 3,0", "give lengths from 1 to 10"),
        ("--fleet 11", "give lengths from 1 to 10"),
        ("--fleet ,", "give from 1 to 32"),
        ("--fleet 3,X/XX", "row 2 has 2 marks"),
        ("--fleet HX/XH", "it has 2 heads"),
        ("--board 4x4 --fleet 5x2", r#""5x2" fits nowhere"#),
        ("--blocked A1,K3", "K3 is off the 10x10 board"),
        ("--blocked reef", "not a cell to block"),
        ("--wrecks shown --answers hit", "announce no sinking"),
        ("--salvo-size 3", r#"needs the turns "salvo""#),
        ("--turns salvo --salvo-size -1", "give from 1 to 32"),
        ("--touching non", r#"did you mean "none"?"#),
        ("--rules clasic", r#"did you mean "classic"?"#),
        ("--rules absent.toml", "cannot read the rules file absent.toml"),
    ] {
        scratch.fail(&format!("run {flags}"), 2, cause);
        assert!(scratch.list("").is_empty(), "{flags}");
    }
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("board = \"8x8\"\nflet = [3]", r#"line 2: unknown key "flet": did you mean "fleet"?"#),
        ("\nboard = \"8x8", "line 2"),
        ("board = \"8x8\"\nBoard = \"9x9\"", "set twice"),
        ("board = \"4x4\"\n\nfleet = [5]", "line 3: a ship of length 5"),
        ("fleet = [{ name = \"Tug\" }]", "has no length"),
        ("fleet = [{ name = \"\\u001b[31m\", length = 2 }]", "cannot be a name"),
        ("fleet = [{ length = 3, shape = \"XX/X.\" }]", "both a length and a shape"),
        ("board = \"8x8\"\nblocked = [\"A1\", \"J9\"]", "line 2: the blocked cell J9"),
        ("board = \"8x8\"\nSalvo-Size = 3", "line 2: a salvo size needs"),
        ("# nothing yet", "sets no rules"),
    ] {
        scratch.write("mine.toml", text);
        assert!(!scratch.fail("run --rules mine.toml", 2, cause).err.contains('\x1b'));
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let scratch = Scratch::new();
    let wanted = scratch.succeed("run --board 8x9 --fleet 4,2,2 --touching corners --dry-run").out;
    for text in [
        "board = \"8x9\"\nfleet = [4, 2, 2]\ntouching = \"corners\"\n",
        "\u{feff}BOARD = \"8X9\"\r\nFleet = \"4, 2, 2\"\r\nTouching = \"Corners\"\r\n",
        "[rules]\ntouching = \"corners\"\nfleet = [{ length = 4 }, 2, 2]\nboard = \"8x9\"",
    ] {
        scratch.write("mine.toml", text);
        assert_eq!(scratch.succeed("run --rules mine.toml --dry-run").out, wanted, "{text}");
    }
}

#[test]
fn a_name_cannot_become_a_formula_or_pass_for_a_preset() {
    let scratch = Scratch::new();
    let summary = |text| {
        scratch.write("mine.toml", text);
        scratch.succeed("run random --rules mine.toml --games 1 --format csv").out
    };
    assert_says(&summary("name = \"=SUM(1)\""), &["\n'=SUM(1),"]);
    assert_says(&summary("name = \"classic\"\nboard = \"9x9\""), &["\nclassic+9x9,"]);
}

const HOUSE_RULES: &str = "--fleet 4,3x2,X./HX --turns salvo --flips --blocked A1,C3-C5 --wrecks shown \
                           --salvo-size 3 --equal-turns";

#[test]
fn house_rules_read_alike_from_flags_and_from_every_kind_of_file() {
    let scratch = Scratch::new();
    let wanted = scratch.succeed(&format!("run random {HOUSE_RULES} --dry-run")).out;
    let keys = "fleet = [4, '3x2', { shape = 'X./HX' }]\nturns = 'salvo'\nflips = true\n\
                blocked = ['A1', 'C3-C5']\nwrecks = 'shown'\nsalvo-size = 3\nequal_turns = 'yes'";
    for text in [keys, &wanted] {
        scratch.write("mine.toml", text);
        for flag in ["--rules", "--config"] {
            assert_eq!(
                scratch.succeed(&format!("run random {flag} mine.toml --dry-run")).out,
                wanted,
                "{flag}"
            );
        }
    }
}

#[test]
fn flags_turn_off_what_a_file_turned_on() {
    let scratch = Scratch::new();
    let settings = |flags: &str| scratch.succeed(&format!("run random {flags} --dry-run")).out;
    scratch.write("mine.toml", settings("--turns salvo --salvo-size 2 --flips --equal-turns"));
    let off = "--config mine.toml --flips=false --equal-turns=false";
    assert_eq!(settings(&format!("{off} --turns single")), settings(""));
    assert_eq!(settings(&format!("{off} --salvo-size afloat")), settings("--rules salvo-hidden"));
    scratch.write("mine.toml", settings("--blocked E5-F6 --wrecks shown"));
    assert_eq!(settings("--rules mine.toml --blocked none --wrecks hidden"), settings(""));
}

#[test]
fn rules_of_one_name_that_differ_in_anything_have_their_own_folders() {
    let scratch = Scratch::new();
    let changes = [
        "",
        "flips = true",
        "blocked = 'A1'",
        "blocked = 'A2'",
        "wrecks = 'shown'",
        "salvo_size = 2",
        "equal_turns = true",
    ];
    let shapes = ["3", "XX/X.", "HX/X.", "HXX"];
    for (change, shape) in changes.map(|it| (it, "2")).into_iter().chain(shapes.map(|it| ("", it))) {
        let fleet = format!("fleet = [{{ name = 'Tug', shape = '{shape}' }}]");
        scratch.write("mine.toml", format!("name = 'mine'\nturns = 'salvo'\n{fleet}\n{change}"));
        scratch.succeed("run random --rules mine.toml --games 1");
    }
    assert_eq!(scratch.list("results/runs").len(), changes.len() + shapes.len());
}

#[test]
fn a_label_tells_the_house_rules() {
    let scratch = Scratch::new();
    for (flags, label) in [
        ("--fleet 3x2,X./XX --flips --blocked A1,C3-C5", "classic+3x2-X./XX+flips+blocked-A1_C3-C5"),
        ("--rules planes --wrecks shown --blocked A1-D2", "planes+8-blocked+wrecks-shown"),
        ("--rules salvo --salvo-size 3 --equal-turns", "salvo+salvo-size-3+equal-turns"),
    ] {
        assert_says(&scratch.succeed(&format!("run {flags} --dry-run")).out, &[&format!("name = {label:?}")]);
    }
}
