//! `train`, and `admiral2:weights=DIR`.

use std::fs;

use crate::scratch::{Scratch, Signal, assert_says, column, number, stop, wait_until};

/// `admiral2` has no weights for these.
const SHAPES: &str = "--board 7x7 --fleet X./XX,2";

#[test]
fn a_short_training_comes_closer_to_optimal() {
    // The board is too large for `admiral2` to search throughout, and this is what `solve` gives for it.
    let (scratch, optimal) = (Scratch::new(), 8758.0 / 600.0);
    scratch.succeed("train --board 2x19 --fleet 6,5 --games 20k --out it");
    let row = &scratch.rows("it/trained.csv")[0];
    let (trained, untrained) = (number(row, "mean"), number(row, "mean") - number(row, "mean_difference"));
    assert!(trained - optimal < 0.6 * (untrained - optimal), "{row:?}");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_stopped_training_goes_on_to_the_same_folder_on_other_threads() {
    let (scratch, line) = (Scratch::new(), format!("train {SHAPES} --games 4000"));
    scratch.succeed(&format!("{line} --threads 1 --out whole"));
    let child = scratch.spawn(&format!("{line} --threads 2 --checkpoint-every 0.05 --out parts"));
    wait_until(|| scratch.path("parts/training.partial").exists());
    assert_eq!(stop(child, Signal::Interrupt), Some(130));
    scratch.fail(&format!("run admiral2:weights=parts {SHAPES}"), 2, "in which train has finished");
    scratch.fail(&format!("{line} --start scratch --out parts"), 2, "start");
    assert_says(&scratch.succeed(&format!("{line} --threads 3 --out parts")).err, &["resuming"]);
    scratch.assert_same("whole", "parts");
    assert_eq!(scratch.rows("whole/training.csv").last().unwrap()["games"], "4000");
    assert_says(&scratch.succeed("verify parts").out, &["6,000 games"]);
    fs::remove_file(scratch.path("parts/weights.txt")).unwrap();
    scratch.fail("verify parts --quick", 1, "is missing");
    scratch.succeed(&format!("{line} --out parts"));
    scratch.fail(&format!("run admiral2:weights=parts {SHAPES} --out parts --force"), 2, "holds the weights");
    scratch.assert_same("whole", "parts");
    scratch.succeed("report parts");
    assert_says(&scratch.read("parts/report.html"), &["The learning curve", "gunnery train"]);
}

#[test]
fn a_folder_keeps_the_weights_that_it_played_and_bad_ones_are_refused_by_name() {
    let scratch = Scratch::new();
    scratch.copy("harness/tests/fixtures/format-3/train", "it");
    scratch.succeed("verify it --quick");
    let line = "run admiral2:weights=it --rules salvo --board 7x7 --fleet X./XX,2 --games 200";
    scratch.succeed(&format!("{line} --out played"));
    assert_eq!(scratch.rows("played/summary.csv")[0]["mean"], "22.880000");
    scratch.fail("run admiral2:weights=it", 2, "\"it\" is for other rules");

    let text = scratch.read("it/weights.txt");
    scratch.write("it/weights.txt", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(column(&scratch.succeed(&format!("{line} --format csv")).out, "mean"), ["22.880000"]);
    for damaged in [text.replacen("\n0: ", "\n0: 1", 1), text[..text.len() / 2].to_owned()] {
        scratch.write("it/weights.txt", damaged);
        scratch.fail(line, 2, "\"it\" is damaged");
    }
    scratch.fail("verify it --quick", 1, "weights.txt");
    fs::remove_dir_all(scratch.path("it")).unwrap();
    scratch.fail(line, 2, "cannot read the weights it");
    scratch.succeed("verify played");
}

#[test]
fn weights_that_tested_worse_are_not_handed_back() {
    let scratch = Scratch::new();
    assert_says(
        &scratch.succeed("train --start scratch --games 100 --out it").out,
        &["plays as plain admiral2"],
    );
    let row = &scratch.rows("it/trained.csv")[0];
    assert_eq!([&row["strategy"], &row["baseline"]], ["admiral2:weights=./rejected.txt", "admiral2"]);
    assert!(number(row, "mean_difference") > 0.3);
    let ran = scratch
        .succeed("run admiral2 admiral2:weights=it admiral2:weights=it/rejected.txt --games 50 --format csv");
    let means = column(&ran.out, "mean");
    assert!(means[0] == means[1] && means[0] != means[2], "{means:?}");
    assert_says(&ran.err, &["it plays the shipped weights"]);
}

#[test]
fn it_learns_an_opponent_and_tests_on_fleets_that_it_held_back() {
    let scratch = Scratch::new();
    scratch.write(
        "hers.csv",
        scratch.succeed(&format!("hide edges {SHAPES} --count 2000 --seed 1 --format csv")).out,
    );
    for placement in ["edges", "file:path=hers.csv"] {
        let ran =
            scratch.succeed(&format!("train {SHAPES} --placement {placement} --games 1000 --format csv"));
        assert_says(&ran.err, &["likes edges"]);
        assert_eq!(column(&ran.out, "verdict"), ["better"; 2]);
    }
    // From scratch so few games cannot match the shipped network, and the prior's gain must not hide that.
    let ran = scratch.succeed("train --placement people --start scratch --games 100 --out people");
    assert_says(&ran.out, &["plays the shipped ones with the prior"]);
    assert_eq!(scratch.read("people/weights.txt"), scratch.read("people/untrained.txt"));
    scratch.write("few.txt", "A1/B1/B2 G1-G2\n".repeat(100));
    scratch.fail(&format!("train {SHAPES} --placement file:path=few.txt"), 2, "too few");
}

#[test]
fn what_cannot_be_trained_is_refused_and_a_users_file_is_kept() {
    let scratch = Scratch::new();
    scratch.fail("train --games 5", 2, "--games 100");
    scratch.fail("train --start scrach", 2, "scratch");
    scratch.fail("train --fleet 3 --turns salvo --salvo-size 2", 2, "no weights");
    scratch.write("run.toml", "start = 'scratch'");
    scratch.fail("run --config run.toml", 2, "is for train");
    scratch.write("mine/weights.txt", "70 kg");
    scratch.fail("train --games 100 --out mine --force", 2, "weights.txt");
    assert_eq!(scratch.read("mine/weights.txt"), "70 kg");
    assert_says(&scratch.succeed("train --board 4x4 --fleet 3,2 --games 100").err, &["searches every shot"]);
}
