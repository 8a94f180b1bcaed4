//! Folders in format 1, which every later version must open. `tests/fixtures/format-1/make.sh` wrote them.

use crate::scratch::{Scratch, assert_says};

#[test]
fn a_stored_result_is_verified_reported_and_printed() {
    let scratch = Scratch::new();
    scratch.copy("harness/tests/fixtures/format-1/finished", "it");
    scratch.succeed("verify it");
    scratch.succeed("report it --out page");
    let ran = scratch.succeed("compare --config it/run.toml --out it --format csv");
    assert_says(&ran.err, &["already finished"]);
    assert_eq!(ran.out, scratch.read("it/comparison.csv"));
}

#[test]
fn a_stored_checkpoint_resumes_to_the_bytes_of_an_unbroken_run() {
    let scratch = Scratch::new();
    scratch.copy("harness/tests/fixtures/format-1/unfinished", "it");
    scratch.succeed("tournament --config it/run.toml --out unbroken");
    assert_says(
        &scratch.succeed("tournament --config it/run.toml --out it").err,
        &["resuming it after 200 games"],
    );
    scratch.assert_same("it", "unbroken");
}
