//! The promises that the folders of all three commands keep.

use super::each_kind;
use crate::scratch::{Scratch, assert_says};

#[test]
fn threads_and_a_kill_change_no_byte() {
    for line in each_kind() {
        let scratch = Scratch::new();
        scratch.succeed(&format!("{line} --threads 1 --out one"));
        scratch.succeed(&format!("{line} --threads 3 --out three"));
        scratch.assert_same("one", "three");

        // The settings, some of the trials, and half a line.
        let log = scratch.read("one/checkpoint.jsonl");
        scratch.write("killed/run.toml", scratch.read("one/run.toml"));
        scratch.write("killed/checkpoint.jsonl", &log[..log.len() / 2]);
        scratch.fail("report killed", 2, "run its command again");
        assert_says(&scratch.succeed(&format!("{line} --out killed")).err, &["resuming"]);
        scratch.assert_same("one", "killed");
    }
}

#[test]
fn a_folder_is_named_from_its_settings_and_serves_as_a_config() {
    for line in each_kind() {
        let (scratch, command) = (Scratch::new(), line.split(' ').next().unwrap());
        let settings = scratch.succeed(&format!("{line} --dry-run")).out;
        assert!(scratch.list("").is_empty());
        scratch.succeed(&line);
        assert_says(&scratch.succeed(&line).err, &["already finished"]);
        let folder = format!("results/runs/{}", scratch.list("results/runs")[0]);
        assert!(folder.starts_with(&format!("results/runs/{command}-")));
        assert_eq!(scratch.read(&format!("{folder}/run.toml")), settings);
        scratch.succeed(&format!("{command} --config {folder} --out again"));
        scratch.assert_same(&folder, "again");
        scratch.fail(&format!("run --config {folder}"), 2, &format!("give it to {command} as --config"));
    }
}

#[test]
fn another_result_is_replaced_only_by_force_and_then_whole() {
    let scratch = Scratch::new();
    scratch.succeed("run parity --games 20 --per-game --out shared");
    for (number, line) in each_kind().into_iter().chain(["run parity --games 20".to_owned()]).enumerate() {
        scratch.fail(&format!("{line} --out shared"), 2, "--force");
        scratch.succeed(&format!("{line} --out shared --force"));
        scratch.succeed(&format!("{line} --out {number}"));
        scratch.assert_same("shared", &number.to_string());
        scratch.succeed("report shared");
    }
}

#[test]
fn verify_finds_an_edited_table_log_or_setting() {
    for (line, table) in each_kind().into_iter().zip(["sweep.csv", "tuned.csv", "exploits.csv"]) {
        let scratch = Scratch::new();
        scratch.succeed(&format!("{line} --out kept"));
        for (file, old, new, cause) in [
            (table, "parity", "purity", table),
            ("checkpoint.jsonl", "\"faults\":0", "\"faults\":1", "damaged at line 2"),
            ("run.toml", "seed = 1", "seed = 2", "one of them was changed"),
        ] {
            let (path, intact) = (format!("kept/{file}"), scratch.read(&format!("kept/{file}")));
            scratch.edit(&path, old, new);
            ["", "--quick"]
                .into_iter()
                .for_each(|flag| drop(scratch.fail(&format!("verify kept {flag}"), 1, cause)));
            scratch.write(&path, intact);
        }
        ["", "--quick"].into_iter().for_each(|flag| drop(scratch.succeed(&format!("verify kept {flag}"))));
    }
}

#[test]
fn the_report_draws_each_kind_beside_a_run() {
    let scratch = Scratch::new();
    each_kind()
        .iter()
        .enumerate()
        .for_each(|(number, line)| drop(scratch.succeed(&format!("{line} --out {number}"))));
    scratch.succeed("run parity --games 20 --out run");
    scratch.succeed("report 0 1 2 run --out page");
    let plots = scratch.list("page").join(" ");
    assert_says(
        &plots,
        &["1-1-sweep.svg", "1-4-sweep.svg", "2-search.svg", "2-effect.svg", "3-1-fleet.svg", "4-means.svg"],
    );
    let page = scratch.read("page/report.html");
    assert_says(&page, &["A row for each board and a column for each touching", "never saw", "lower bound"]);
    assert_says(
        &page,
        &["gunnery sweep parity density --fleet 3,2 --games 50 --seed 1 --vary board=4x4,5x5"],
    );
}

/// A stored study is read by running its procedure again, so these also hold each procedure to its course.
#[test]
fn the_stored_studies_open_and_play_again_to_the_same_tables() {
    for (name, table) in [("sweep", "sweep.csv"), ("tune", "search.csv"), ("exploit", "search.csv")] {
        let scratch = Scratch::new();
        scratch.copy(&format!("harness/tests/fixtures/format-2/{name}"), name);
        scratch.succeed(&format!("verify {name}"));
        scratch.succeed(&format!("report {name} --out page"));
        scratch.succeed(&format!("{name} --config {name} --out again"));
        let means = |folder: &str| {
            let rows = scratch.rows(&format!("{folder}/{table}")).into_iter();
            rows.map(|mut row| {
                // The error of a luck-adjusted mean has been revised since these were stored.
                row.retain(|column, _| !column.starts_with("adjusted_") || column == "adjusted_mean");
                row
            })
            .collect::<Vec<_>>()
        };
        assert_eq!(means("again"), means(name));
    }
}
