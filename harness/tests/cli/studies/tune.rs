use super::SMALL;
use crate::scratch::{Scratch, assert_says, number};

#[test]
fn the_result_is_ready_to_paste_and_the_budget_is_kept() {
    let scratch = Scratch::new();
    let ran = scratch.succeed("tune parity --board 7x7 --fleet 4,3,2 --games 1000 --out tuned --format csv");
    assert!(ran.out.starts_with("strategy,baseline,games,mean,mean_difference,ci95_low,ci95_high,verdict\n"));
    let [row] = &scratch.rows("tuned/tuned.csv")[..] else { panic!("{}", ran.out) };
    assert_eq!(
        [&row["strategy"], &row["baseline"], &row["verdict"]],
        ["parity:smart=true", "parity", "better"]
    );
    let searched: f64 = scratch.rows("tuned/search.csv").iter().map(|row| number(row, "games")).sum();
    assert!((950.0..=1000.0).contains(&(searched + 2.0 * number(row, "games"))));
}

#[test]
fn without_vary_it_takes_the_declared_ranges_but_not_those_of_cost() {
    let plan = Scratch::new().succeed("tune admiral --dry-run").out;
    assert_says(&plan, &["learn=false,true", "small=0.0..3.0", "stage=odds,", "luck_adjusted = true"]);
    assert!(!plan.contains("effort"));
}

#[test]
fn a_range_is_whole_if_it_is_declared_so_or_written_so_for_a_bot() {
    let scratch = Scratch::new();
    for (flags, range) in [
        ("admiral --vary effort=0.0..2", "effort=0..2"),
        ("admiral --vary small=0..3", "small=0.0..3.0"),
        ("mine:w=1 --vary w=0..9", "w=0..9"),
        ("mine:w=1.0 --vary w=0..9", "w=0.0..9.0"),
        ("mine:w=1 --vary w=0..9.0", "w=0.0..9.0"),
    ] {
        let plan = scratch.succeed(&format!("tune {flags} --bot 'mine=bot {{w}}' --dry-run")).out;
        assert_says(&plan, &[&format!("vary = [\"{range}\"]")]);
    }
}

#[test]
fn a_logarithmic_range_spreads_the_first_round_over_its_decades() {
    let scratch = Scratch::new();
    let tune = format!("tune admiral:effort=0 {SMALL} --vary small=0.0003..3:log --games 5000");
    scratch.succeed(&format!("{tune} --out it"));
    let first_round = scratch.rows("it/search.csv").into_iter().filter(|row| row["round"] == "1");
    let values: Vec<_> = first_round.map(|row| number(&row, "small")).collect();
    for low in [0.0003, 0.003, 0.03, 0.3] {
        assert!(values.iter().any(|value| (low..10.0 * low).contains(value)), "{low}: {values:?}");
    }
    scratch.succeed("verify it");
    scratch.succeed("report it");
    assert_says(&scratch.read("it/effect.svg"), &["\n0.01\n", "\n0.1\n"]);
    scratch.fail("sweep admiral --vary small=0.1..3:log", 2, "is for tune");
}

#[test]
fn what_cannot_be_searched_is_refused_before_any_game() {
    let scratch = Scratch::new();
    scratch.write("few.txt", "A1-A5 B1-B4 C1-C3 D1-D3 E1-E2\n");
    for (flags, fix) in [
        ("random", "declares no option"),
        ("admiral --vary board=8x8,9x9", "vary it with sweep"),
        ("admiral --vary placement=edges,uniform", "vary it with sweep"),
        ("admiral --vary smal=0..3", "did you mean \"small\"?"),
        ("admiral --vary small=3..0", "write 0..3"),
        ("admiral --vary small=1..1", "empty"),
        ("admiral --vary small=1", "nothing to search"),
        ("admiral --vary small=0..9", "from 0 to 3"),
        ("admiral --vary effort=0..1.5", "a whole number"),
        ("admiral --vary small=0..3 --games 100", "--games 500 or more"),
        ("parity --match-length 10 --games 1000", "--games 5000 or more"),
        ("parity --shard 1/2", "cannot be sharded"),
        ("parity --placement edges --luck-adjusted", "not valid"),
        ("parity --placement file:path=few.txt", "40 or more"),
        ("mine --bot 'mine=bot {w}' --vary w=0..1", "mine:w=VALUE"),
        ("mine --bot 'mine=bot' --vary w=0..1", "put {w} in its command"),
    ] {
        scratch.fail(&format!("tune {flags}"), 2, fix);
    }
    assert_eq!(scratch.list(""), ["few.txt"]);
}

#[test]
fn luck_is_left_in_where_it_must_be_and_a_folder_says_so() {
    let scratch = Scratch::new();
    let ran = scratch.succeed(&format!("tune parity {SMALL} --placement edges --games 500 --out edges"));
    assert_says(&ran.err, &["plain means"]);
    scratch.succeed(&format!("tune parity {SMALL} --luck-adjusted=false --games 500 --out plain"));
    for folder in ["edges", "plain"] {
        assert_says(
            &scratch.succeed(&format!("tune --config {folder} --out {folder}")).err,
            &["already finished"],
        );
    }
}
