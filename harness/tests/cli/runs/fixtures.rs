//! Folders of every format, which every later version must open. A `make.sh` beside them wrote them.

use std::fs;

use crate::scratch::{Row, Scratch, assert_says, source};

const FORMATS: [u32; 3] = [1, 2, 3];

pub(super) fn with_fixtures(format: u32, names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    let folder = format!("harness/tests/fixtures/format-{format}");
    scratch.copy(&folder, ".");
    if format == 2 {
        scratch.copy(&format!("{folder}/class/ada"), "class/ada");
    }
    for name in names
        .iter()
        .flat_map(|name| ["", "/next.partial", "/newcomers.partial"].map(|part| format!("{name}{part}")))
    {
        if source(&format!("{folder}/{name}")).exists() {
            scratch.copy(&format!("{folder}/{name}"), &name);
        }
    }
    scratch
}

/// The bots of the fixtures are scripts for `sh`, which Windows lacks.
fn runs_here(format: u32, name: &str) -> bool {
    let settings = source(&format!("harness/tests/fixtures/format-{format}/{name}/run.toml"));
    cfg!(unix) || !fs::read_to_string(settings).unwrap().contains("sh ")
}

/// The result folders of a format that run here, sorted.
fn names(format: u32) -> Vec<String> {
    let entries = fs::read_dir(source(&format!("harness/tests/fixtures/format-{format}"))).unwrap();
    let folders = entries.map(Result::unwrap).filter(|entry| entry.path().join("run.toml").exists());
    let mut names: Vec<_> = folders.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.retain(|name| runs_here(format, name));
    names.sort();
    names
}

fn files(scratch: &Scratch, folder: &str) -> Vec<(String, String)> {
    scratch.list(folder).into_iter().map(|name| (scratch.read(&format!("{folder}/{name}")), name)).collect()
}

/// The command that goes on with a folder.
pub(super) fn again(scratch: &Scratch, name: &str) -> String {
    let settings = scratch.read(&format!("{name}/run.toml"));
    let command = settings.lines().find_map(|line| line.strip_prefix("command = ")).unwrap();
    format!("{command} --config {name}/run.toml --allow-bots --same-players")
}

pub(super) fn tables(scratch: &Scratch, folder: &str) -> Vec<(String, String)> {
    files(scratch, folder)
        .into_iter()
        .filter(|(_, name)| name.ends_with(".csv") && name != "timing.csv")
        .collect()
}

#[test]
fn every_stored_result_is_verified_reported_and_left_as_it_is() {
    for format in FORMATS {
        for name in names(format)
            .into_iter()
            .filter(|name| !name.starts_with("unfinished") && !name.starts_with("stopped"))
        {
            let scratch = with_fixtures(format, &[&name]);
            let rows_of = |table: &str| scratch.rows(&format!("{name}/{table}"));
            let stored = files(&scratch, &name);
            let before: Vec<_> =
                tables(&scratch, &name).into_iter().map(|(_, table)| (rows_of(&table), table)).collect();
            let notes = ["", "--quick"].map(|flags| {
                scratch
                    .succeed(&format!("verify {name} --allow-bots {flags}"))
                    .out
                    .contains("since been corrected")
            });
            if !name.starts_with("shard") {
                scratch.succeed(&format!("report {name} --out page"));
            }
            assert!(files(&scratch, &name) == stored, "reading changed {name}");
            assert_says(
                &scratch.succeed(&format!("{} --out {name}", again(&scratch, &name))).err,
                &["already finished"],
            );
            // An upgrade may add columns and tables.
            let is_kept =
                |(old, new): (&Row, Row)| old.iter().all(|(column, value)| new.get(column) == Some(value));
            let all_kept = before.iter().all(|(rows, table)| {
                rows.len() == rows_of(table).len() && rows.iter().zip(rows_of(table)).all(is_kept)
            });
            assert_eq!(notes, [!all_kept; 2], "{name}");
            assert!(!scratch.succeed(&format!("verify {name} --allow-bots")).out.contains("corrected"));
        }
    }
}

#[test]
fn an_edited_figure_does_not_pass_for_a_corrected_one() {
    for (format, name, file, old, new) in [
        (1, "uneven", "summary.csv", ",21,", ",22,"),
        (2, "sequential", "comparison.csv", "-0.001098", "-0.001099"),
        (2, "sequential", "summary.csv", "4.428668", "4.428669"),
        (2, "sequential", "summary.csv", "adjusted_std_err", "adjusted_error"),
        (2, "sequential-twins", "comparison.csv", "undecided\n", "undecided\n\n"),
        (1, "finished", "comparison.csv", "better", "worse"),
        (2, "exploit", "exploits.csv", "17.300000", "17.300001"),
        (2, "exploit", "exploits.csv", "A4-A5 D5-E5", "A1-B1 D5-E5"),
    ] {
        let scratch = with_fixtures(format, &[name]);
        scratch.edit(&format!("{name}/{file}"), old, new);
        scratch.fail(&format!("verify {name}"), 1, file);
    }
}

#[test]
fn in_the_newest_format_no_column_may_differ() {
    let scratch = with_fixtures(2, &["sequential-twins"]);
    scratch.edit("sequential-twins/run.toml", "format = 2", "format = 3");
    scratch.fail("verify sequential-twins --quick", 1, "ci95_low is \"0.000000\"");
}

#[test]
fn an_older_sequential_run_keeps_its_stop_until_it_is_given_more_games() {
    let scratch = with_fixtures(2, &["sequential"]);
    let line = format!("{} --out sequential", again(&scratch, "sequential"));
    for (flags, games) in [("", 200), ("--games 200k", 312)] {
        scratch.succeed(&format!("{line} {flags}"));
        assert_says(
            &scratch.succeed("verify sequential").out,
            &[&format!("with {games} games played again")],
        );
    }
}

#[test]
fn an_older_sequential_run_is_played_to_the_stop_in_its_tables_if_it_has_no_checkpoint() {
    let scratch = with_fixtures(2, &["sequential"]);
    fs::remove_file(scratch.path("sequential/checkpoint.jsonl")).unwrap();
    assert_says(&scratch.succeed("verify sequential").out, &["200 games played again"]);
    scratch.edit("sequential/summary.csv", ",200,", ",199,");
    scratch.fail("verify sequential", 1, "at which the test looks");
}

#[test]
fn an_older_search_for_exploits_claims_only_the_bound_of_the_fleet_that_won_its_race() {
    let scratch = with_fixtures(2, &["exploit"]);
    let winner = scratch.rows("exploit/search.csv").pop().unwrap()["fleet"].clone();
    scratch.succeed("report exploit");
    assert_says(&scratch.read("exploit/report.html"), &[&format!("to sink {winner},"), "The low end of"]);
}

#[test]
fn every_stopped_folder_goes_on_by_its_own_command_to_one_that_verifies() {
    let script = fs::read_to_string(source("harness/tests/fixtures/format-2/make-released.sh")).unwrap();
    let variable = |name: &str| {
        script.lines().find_map(|line| line.strip_prefix(&format!("{name}="))).unwrap().trim_matches('"')
    };
    for name in names(2).into_iter().filter(|name| name.starts_with("stopped")) {
        let words = script.lines().find_map(|line| line.strip_prefix(&format!("stop {name} "))).unwrap();
        let line = words.split_once(' ').unwrap().1;
        let line = line.replace("$small", variable("small")).replace("$contest", variable("contest"));
        let same_players = if line.contains("--entrants") { "--same-players" } else { "" };
        let scratch = with_fixtures(2, &[&name]);
        let said = scratch.succeed(&format!("{line} {same_players} --out {name}")).err;
        assert_says(&said, &[if name == "stopped-entry" { "playing 2 of 3 pairings" } else { "resuming" }]);
        assert!(!scratch.succeed(&format!("verify {name} --allow-bots")).out.contains("corrected"), "{name}");
        if name != "stopped-shard" {
            scratch.succeed(&format!("report {name} --out page"));
        }
    }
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
fn an_older_folder_that_grows_is_upgraded_and_has_the_figures_of_an_unbroken_run() {
    let grown = [
        (1, "finished tournament fleets bot uneven-duels forfeits"),
        (2, "finished analysis contest duel-fleets fleets matches sweep"),
    ];
    let folders =
        grown.into_iter().flat_map(|(format, names)| names.split(' ').map(move |name| (format, name)));
    for (format, name) in folders.filter(|&(format, name)| runs_here(format, name)) {
        let scratch = with_fixtures(format, &[name]);
        let line = format!("{} --games 1100", again(&scratch, name));
        scratch.succeed(&format!("{line} --out unbroken"));
        assert_says(&scratch.succeed(&format!("{line} --out {name}")).err, &["resuming"]);
        assert!(scratch.read(&format!("{name}/run.toml")).starts_with("format = 3"));
        assert_eq!(scratch.list(name), scratch.list("unbroken"));
        for (_, table) in tables(&scratch, name).into_iter().filter(|(_, table)| table != "faults.csv") {
            let [rows, whole] = [name, "unbroken"].map(|folder| scratch.rows(&format!("{folder}/{table}")));
            // Format 1 did not record every column.
            let agrees = |(row, whole): (&Row, &Row)| {
                row == whole
                    || format == 1
                        && row.iter().all(|(column, value)| value.is_empty() || *value == whole[column])
            };
            assert!(rows.len() == whole.len() && rows.iter().zip(&whole).all(agrees), "{name}/{table}");
        }
        for flags in ["", "--quick"] {
            assert!(
                !scratch.succeed(&format!("verify {name} --allow-bots {flags}")).out.contains("corrected")
            );
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn the_gaps_of_an_upgraded_tournament_hide_no_edit() {
    for (file, old, new) in [
        ("games.csv", "true,,", "false,,"),
        ("games.csv", ",,\n", ",1,\n"),
        ("faults.csv", "twice", "thrice"),
    ] {
        let scratch = with_fixtures(1, &["forfeits"]);
        scratch.succeed(&format!("{} --games 40 --out forfeits", again(&scratch, "forfeits")));
        scratch.succeed("report forfeits");
        assert_says(&scratch.read("forfeits/report.html"), &["Not recorded", "Illegal shot"]);
        scratch.edit(&format!("forfeits/{file}"), old, new);
        ["", "--quick"]
            .iter()
            .for_each(|flags| drop(scratch.fail(&format!("verify forfeits --allow-bots {flags}"), 1, file)));
    }
}

#[test]
fn an_upgrade_that_was_killed_between_its_rows_and_its_log_goes_on() {
    let scratch = with_fixtures(1, &["unfinished-duels"]);
    let (line, draft) = (again(&scratch, "unfinished-duels"), "unfinished-duels/games.csv.partial");
    scratch
        .write(draft, scratch.read(draft).replace('\n', ",,\n").replacen(",,", ",shots,opponent_shots", 1));
    assert_says(&scratch.succeed(&format!("{line} --out unfinished-duels")).err, &["after 20 games"]);
    scratch.succeed("verify unfinished-duels");
}

#[test]
fn duels_of_format_1_merge_with_each_other_and_with_new_ones() {
    let scratch = with_fixtures(1, &["shard-duels-1", "shard-duels-2"]);
    let before = files(&scratch, "shard-duels-1");
    scratch.succeed(&format!("{} --out new-2", again(&scratch, "shard-duels-2")));
    for (second, out, blank) in [("shard-duels-2", "old", 20), ("new-2", "mixed", 10)] {
        scratch.succeed(&format!("merge shard-duels-1 {second} --out {out}"));
        assert_eq!(
            scratch.rows(&format!("{out}/games.csv")).iter().filter(|row| row["shots"].is_empty()).count(),
            blank
        );
        ["", "--quick"].iter().for_each(|flags| drop(scratch.succeed(&format!("verify {out} {flags}"))));
    }
    assert_eq!(scratch.read("old/standings.csv"), scratch.read("mixed/standings.csv"));
    assert!(files(&scratch, "shard-duels-1") == before);
}

#[test]
fn an_older_folder_with_no_checkpoint_is_verified_by_its_tables() {
    let folders =
        [(1, "fleets"), (1, "forfeits"), (1, "tournament"), (2, "contest"), (2, "tune"), (2, "sweep")];
    for (format, name) in folders.into_iter().filter(|&(format, name)| runs_here(format, name)) {
        let scratch = with_fixtures(format, &[name]);
        fs::remove_file(scratch.path(&format!("{name}/checkpoint.jsonl"))).unwrap();
        scratch.succeed(&format!("verify {name} --allow-bots"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn an_older_folder_does_not_vouch_for_its_bot() {
    for format in [1, 2] {
        let scratch = with_fixtures(format, &["bot"]);
        let line = again(&scratch, "bot").replace("--same-players", "--games 60 --out bot");
        scratch.fail(&line, 2, "nothing shows that mine has stayed the same");
    }
}

#[test]
fn shards_of_format_1_merge_with_each_other_and_with_new_ones() {
    let scratch = with_fixtures(1, &["shard-1", "shard-2", "merged"]);
    scratch.succeed(&format!("{} --out new-2", again(&scratch, "shard-2")));
    scratch.succeed(&format!("{} --out merged", again(&scratch, "merged")));
    for (second, out) in [("shard-2", "old"), ("new-2", "mixed")] {
        scratch.succeed(&format!("merge shard-1 {second} --out {out}"));
        scratch.assert_same(out, "merged");
    }
}

#[test]
fn an_older_folders_verdict_may_have_become_undecided_and_no_more() {
    let scratch = with_fixtures(2, &["sequential-fleets"]);
    scratch.edit("sequential-fleets/comparison.csv", "better", "worse");
    scratch.fail("verify sequential-fleets", 1, "comparison.csv");
}

#[test]
fn a_sequential_run_that_stopped_too_soon_for_todays_test_says_so() {
    let scratch = with_fixtures(2, &["sequential"]);
    let ran = scratch.succeed(&format!("{} --out sequential", again(&scratch, "sequential")));
    assert_says(&ran.out, &["An earlier version's test stopped this run"]);
}
