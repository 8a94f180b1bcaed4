use crate::scratch::{Scratch, assert_says, column};

#[test]
fn each_row_is_that_of_a_run_with_the_same_settings() {
    let scratch = Scratch::new();
    let flags = "--games 60 --seed 5 --luck-adjusted";
    let ran = scratch.succeed(&format!(
        "sweep parity hunt-target --vary smart=false,true --vary 'fleet=3,2;4,3' --vary board=6..7 {flags} --out all --format csv"
    ));
    assert_eq!(ran.out, scratch.read("all/sweep.csv"));
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!(lines.len(), 1 + 2 * 8);
    let run = scratch
        .succeed(&format!(
            "run parity:smart=true hunt-target:smart=true --fleet 3,2 --board 7x7 {flags} --format csv"
        ))
        .out;
    let suffixes = [",smart,fleet,board", ",true,\"3,2\",7x7", ",true,\"3,2\",7x7"];
    let expected: Vec<_> = run.lines().zip(suffixes).map(|(line, keys)| format!("{line}{keys}")).collect();
    assert_eq!([lines[0], lines[11], lines[12]], *expected);
}

#[test]
fn rules_and_placements_use_their_own_columns_and_luck_is_left_out_where_it_is_not_valid() {
    let scratch = Scratch::new();
    let ran = scratch
        .succeed("sweep parity --vary rules=Paper,hasbro --vary placement=edges,uniform --games 30 --luck-adjusted --format csv");
    assert!(ran.out.lines().next().unwrap().ends_with("adjusted_ci95_high"));
    assert_eq!(column(&ran.out, "rules"), ["paper", "paper", "hasbro", "hasbro"]);
    assert_eq!(
        column(&ran.out, "adjusted_mean").iter().map(String::is_empty).collect::<Vec<_>>(),
        [true, false, true, false]
    );
    assert_says(&ran.err, &["empty at 2 points"]);
}

#[test]
fn a_strategy_that_lacks_the_option_plays_unchanged_beside_the_others() {
    let ran = Scratch::new().succeed("sweep density parity --vary smart=false,true --games 20 --format csv");
    assert_eq!(
        column(&ran.out, "strategy"),
        ["density", "parity:smart=false", "density", "parity:smart=true"]
    );
    assert_says(&ran.err, &["no option of density"]);
}

#[test]
fn bad_keys_and_combinations_are_refused_before_any_game() {
    let scratch = Scratch::new();
    for (flags, fix) in [
        ("parity", "needs a --vary"),
        ("parity --vary smrat=true,false", "did you mean \"smart\"?"),
        ("parity --vary baord=8x8", "did you mean \"board\"?"),
        ("parity --vary smart=true,True", "given twice"),
        ("parity --vary board=8x8 --vary board=9x9", "given twice"),
        ("parity --vary board=10x10,4x4,3x3", "board=3x3"),
        ("parity --vary board=10x10,5x5 --vary touching=any,none", "1 of 4 combinations"),
        ("parity --vary placement=uniform,egdes", "did you mean \"edges\"?"),
        ("parity --vary rules=paper,salvo --board 9x9", "--vary board=8x8"),
        ("parity --vary board=8x8 --per-game", "turn off --per-game"),
        ("parity --vary board=8x8 --placement edges --luck-adjusted", "not valid"),
        ("admiral --vary small=0..3", "0..3:0.75"),
        ("admiral --vary small=0..4:1", "from 0 to 3"),
        ("admiral --vary small=0..3:0.01 --vary cover=0..1:0.01", "30,401 combinations"),
    ] {
        scratch.fail(&format!("sweep {flags}"), 2, fix);
    }
    assert!(scratch.list("").is_empty());
}

#[test]
fn a_sweep_grows_to_the_bytes_of_one_that_was_larger_from_the_start_and_never_shrinks() {
    let scratch = Scratch::new();
    scratch.succeed("sweep parity --vary board=8x8,10x10 --games 30 --out grown");
    let larger = "sweep parity --vary board=7x7,8x8,9x9,10x10 --games 50";
    assert_says(&scratch.succeed(&format!("{larger} --out grown")).err, &["after 2 points"]);
    scratch.succeed(&format!("{larger} --out direct"));
    for smaller in ["board=8x8 --games 50", "board=7..10 --games 30", "board=7..11 --games 50 --seed 2"] {
        scratch.fail(&format!("sweep parity --vary {smaller} --out grown"), 2, "holds a different run");
    }
    scratch.assert_same("grown", "direct");
}

#[test]
fn shards_merge_to_the_bytes_of_the_whole_sweep() {
    let scratch = Scratch::new();
    let line = "sweep parity --vary board=7..9 --games 30";
    scratch.succeed(&format!("{line} --out whole"));
    (1..=4).for_each(|part| drop(scratch.succeed(&format!("{line} --shard {part}/4 --out {part}"))));
    scratch.succeed("sweep parity --vary board=8..10 --games 30 --shard 4/4 --out other");
    scratch.fail("merge 1 2 4 --out merged", 2, "shard 3/4 is missing");
    scratch.fail("merge 1 2 3 other --out merged", 2, "vary setting");
    scratch.fail("report 1", 2, "merge the shards first");
    scratch.succeed("verify 1 4");
    scratch.succeed("merge 4 2 3 1 --out merged");
    scratch.assert_same("merged", "whole");
}

#[test]
fn the_files_that_a_sweep_names_are_stored_with_it() {
    let scratch = Scratch::new();
    scratch.write("tiny.toml", "board = \"4x4\"\nfleet = [2]\n");
    scratch.write("a.txt", "A1-A2\nB1-B2\n");
    scratch.write("b.txt", "C1-C2\n");
    scratch.succeed("sweep parity --vary rules=tiny.toml --vary placement=uniform,file:path=a.txt,file:path=b.txt --games 20 --out kept");
    ["tiny.toml", "a.txt", "b.txt"]
        .into_iter()
        .for_each(|name| std::fs::remove_file(scratch.path(name)).unwrap());
    assert_eq!(column(&scratch.read("kept/sweep.csv"), "distinct_fleets"), ["", "2", "1"]);
    scratch.succeed("verify kept");
    scratch.succeed("sweep --config kept --out again");
    scratch.assert_same("kept", "again");
}

#[test]
fn time_running_out_keeps_and_prints_the_games_of_a_long_point() {
    let scratch = Scratch::new();
    let line = "sweep random --board 1x3 --fleet 2 --vary turns=single,salvo --games 1e12 --max-time 1 --out long --format csv";
    let games = || {
        let ran = scratch.succeed(line);
        assert_says(&ran.err, &["out of time", "not final"]);
        (column(&ran.out, "games")[0].parse::<u64>().unwrap(), ran.err.contains("resuming"))
    };
    let (first, second) = (games(), games());
    assert!(!first.1 && second.1 && second.0 > first.0);
    assert_eq!(scratch.list("long"), ["checkpoint.jsonl", "run.toml"]);
    scratch.fail("report long", 2, "unfinished");
}
