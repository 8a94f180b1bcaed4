//! Figures that need a warning, or must be left out.

use crate::scratch::{Scratch, assert_says, number};

const FLEETS: &str = "A1-A2 C1-C2\nC1-C2 A1-A2\nA3-B3 C2-C3\nB1-B2 A2-A3\n";
const RULES: &str = "--board 3x3 --fleet 2,2 --placement file:path=fleets.txt";

#[test]
fn fleets_that_are_played_again_get_an_interval_of_their_own() {
    let scratch = Scratch::new();
    scratch.write("fleets.txt", FLEETS);
    let line = format!("compare random density {RULES} --games 403 --per-game");
    let ran = scratch.succeed(&format!("{line} --out it"));
    assert_says(&ran.out, &["across fleets", "holds for those 3 fleets only"]);
    scratch.succeed("report it --out page");
    assert_says(&scratch.read("page/report.html"), &["Low across fleets", "those 3 fleets only"]);

    // The first two lines are one fleet, with its two like ships swapped.
    let mut fleets = [(0.0, 0.0); 3];
    for row in scratch.rows("it/games.csv") {
        let fleet = &mut fleets[(number(&row, "game") as usize % 4).saturating_sub(1)];
        let sign = if row["strategy"] == "density" { 1.0 } else { -1.0 };
        *fleet = (fleet.0 + sign * number(&row, "shots"), fleet.1 + 0.5);
    }
    let means = fleets.map(|(total, games): (f64, f64)| total / games);
    let variance: f64 = means.iter().map(|mean| (mean - means.iter().sum::<f64>() / 3.0).powi(2) / 2.0).sum();
    let shares: f64 = fleets.iter().map(|fleet| (fleet.1 / 403.0).powi(2)).sum();
    let row = &scratch.rows("it/comparison.csv")[0];
    let radius = number(row, "across_fleets_high") - number(row, "mean_difference");
    assert!(
        row["distinct_fleets"] == "3" && (radius - 4.302653 * (variance * shares).sqrt()).abs() < 1e-5,
        "{row:?}"
    );

    for part in 1..=3 {
        scratch.succeed(&format!("{line} --shard {part}/3 --out {part}"));
    }
    scratch.succeed("merge 1 2 3 --out merged");
    scratch.assert_same("it", "merged");
}

#[test]
fn fleets_that_are_played_once_get_none() {
    let scratch = Scratch::new();
    scratch.write("fleets.txt", &FLEETS[12..]);
    assert!(!scratch.succeed(&format!("run random {RULES} --games 3 --format csv")).out.contains("fleets,"));
    assert!(
        scratch
            .succeed(&format!("run random {RULES} --games 4 --format csv"))
            .out
            .contains("distinct_fleets,")
    );
}

#[test]
fn an_interval_that_could_not_cover_is_left_out_with_the_reason() {
    let scratch = Scratch::new();
    for (flags, cure) in [("--games 101 --match-length 100", "--games 200"), ("--games 9", "--games 10")] {
        let ran = scratch.succeed(&format!("compare random parity {flags} --out it --force"));
        assert_says(&ran.out, &["No interval is given", cure]);
        assert_eq!(scratch.rows("it/summary.csv")[0]["ci95_low"], "");
        assert_eq!(scratch.rows("it/comparison.csv")[0]["ci95_low"], "");
    }
}

#[test]
fn unequal_first_moves_are_said_with_their_cure() {
    let scratch = Scratch::new();
    let line = "tournament density density --rules salvo";
    let ran = scratch.succeed(&format!("{line} --games 100 --match-length 100 --out it"));
    assert_says(&ran.out, &["first move is not balanced", "100 of 100 games", "--games 200"]);
    scratch.succeed("report it");
    assert_says(&scratch.read("it/report.html"), &["--games 200 cures"]);
    for flags in ["--games 200 --match-length 100", "--games 301"] {
        assert!(!scratch.succeed(&format!("{line} {flags}")).out.contains("not balanced"));
    }
}

#[test]
fn a_strategy_that_is_known_to_be_poor_under_the_rules_gets_a_note() {
    let scratch = Scratch::new();
    let line = "run admiral --board 8x8 --fleet 1,1,1,1 --touching none --games 10";
    assert_says(&scratch.succeed(&format!("{line} --answers hit")).err, &["note: admiral ", "admiral2 is"]);
    assert!(!scratch.succeed("run admiral density --games 10").err.contains("admiral2"));
}
