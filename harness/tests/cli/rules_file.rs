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
