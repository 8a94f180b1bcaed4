//! Folders of every format, which every later version must open. A `make.sh` beside them wrote them.

use std::fs;

use crate::scratch::{Scratch, assert_says, source};

const FORMATS: [u32; 2] = [1, 2];

fn with_fixtures(format: u32, names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    let folder = format!("harness/tests/fixtures/format-{format}");
    scratch.copy(&folder, ".");
    if format > 1 {
        scratch.copy(&format!("{folder}/class/ada"), "class/ada");
    }
    names.iter().for_each(|name| scratch.copy(&format!("{folder}/{name}"), name));
    scratch
}

/// The command that goes on with a folder.
fn again(scratch: &Scratch, name: &str) -> String {
    let settings = scratch.read(&format!("{name}/run.toml"));
    let command = settings.lines().find_map(|line| line.strip_prefix("command = ")).unwrap();
    format!("{command} --config {name}/run.toml --allow-bots")
}

fn tables(scratch: &Scratch, folder: &str) -> Vec<(String, String)> {
    let names =
        scratch.list(folder).into_iter().filter(|name| name.ends_with(".csv") && name != "timing.csv");
    names.map(|name| (scratch.read(&format!("{folder}/{name}")), name)).collect()
}

#[test]
fn every_stored_result_is_verified_reported_and_left_as_it_is() {
    for format in FORMATS {
        let entries = fs::read_dir(source(&format!("harness/tests/fixtures/format-{format}"))).unwrap();
        let folders = entries.map(Result::unwrap).filter(|entry| entry.path().join("run.toml").exists());
        let names = folders.map(|entry| entry.file_name().into_string().unwrap());
        for name in names.filter(|name| name != "unfinished" && !name.starts_with("stopped")) {
            let scratch = with_fixtures(format, &[&name]);
            let is_corrected = name.starts_with("uneven") || name == "narrow-space";
            for flags in ["", "--quick"] {
                let ran = scratch.succeed(&format!("verify {name} --allow-bots {flags}"));
                assert_eq!(ran.out.contains("since been corrected"), is_corrected, "{name}: {}", ran.out);
            }
            if !name.starts_with("shard") {
                scratch.succeed(&format!("report {name} --out page"));
            }
            let before = tables(&scratch, &name);
            assert_says(
                &scratch.succeed(&format!("{} --out {name}", again(&scratch, &name))).err,
                &["already finished"],
            );
            assert_eq!(tables(&scratch, &name) != before, is_corrected, "{name}");
            assert!(!scratch.succeed(&format!("verify {name} --allow-bots")).out.contains("corrected"));
        }
    }
}

#[test]
fn an_edited_figure_does_not_pass_for_a_corrected_one() {
    let scratch = with_fixtures(1, &["uneven"]);
    scratch.edit("uneven/summary.csv", "55.054670", "55.054671");
    scratch.fail("verify uneven", 1, "summary.csv");
}

#[test]
fn a_stored_checkpoint_resumes_to_the_tables_of_an_unbroken_run() {
    for format in FORMATS {
        let scratch = with_fixtures(format, &["unfinished"]);
        let line = again(&scratch, "unfinished");
        scratch.succeed(&format!("{line} --out unbroken"));
        assert_says(&scratch.succeed(&format!("{line} --out unfinished")).err, &["after 200 games"]);
        assert_eq!(tables(&scratch, "unfinished"), tables(&scratch, "unbroken"));
    }
}

#[test]
fn a_folder_of_format_1_grows_with_its_own_columns() {
    for name in ["finished", "tournament", "fleets", "bot"] {
        let scratch = with_fixtures(1, &[name]);
        let headers = || {
            tables(&scratch, name)
                .iter()
                .map(|(text, _)| text.lines().next().unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let before = headers();
        let ran = scratch.succeed(&format!("{} --games 60 --out {name}", again(&scratch, name)));
        assert_says(&ran.err, &["resuming"]);
        assert_eq!(ran.err.contains("stores no trial games"), name == "bot");
        assert_eq!(headers(), before);
        assert!(scratch.read(&format!("{name}/run.toml")).starts_with("format = 1"));
        scratch.succeed(&format!("verify {name} --allow-bots"));
    }
}

#[test]
fn an_edited_bot_is_caught_by_the_games_of_a_folder_of_format_1() {
    let scratch = with_fixtures(1, &["bot"]);
    scratch.edit("bot.sh", "A$shot", "A$((7 - shot))");
    scratch.fail(&format!("{} --out bot", again(&scratch, "bot")), 2, "mine has changed");
}

#[test]
fn shards_of_format_1_merge_with_each_other_and_with_new_ones() {
    let scratch = with_fixtures(1, &["shard-1", "shard-2", "merged"]);
    scratch.succeed(&format!("{} --out new-2", again(&scratch, "shard-2")));
    for (second, out) in [("shard-2", "old"), ("new-2", "mixed")] {
        scratch.succeed(&format!("merge shard-1 {second} --out {out}"));
        scratch.assert_same(out, "merged");
    }
}
