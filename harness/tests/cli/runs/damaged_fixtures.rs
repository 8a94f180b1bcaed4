//! Stored folders that a kill or a careless copy has left in an odd state.

use std::fs;

use super::fixtures::{again, tables, with_fixtures};

#[test]
fn an_upgrade_leaves_no_older_draft_or_table_behind() {
    let scratch = with_fixtures(1, &["tournament"]);
    fs::rename(scratch.path("tournament/games.csv"), scratch.path("tournament/games.csv.partial")).unwrap();
    scratch.succeed(&format!("{} --out tournament", again(&scratch, "tournament")));
    scratch.succeed("verify tournament");

    let scratch = with_fixtures(2, &["finished"]);
    ["finished --force", "fresh"]
        .iter()
        .for_each(|out| drop(scratch.succeed(&format!("run random --games 9 --out {out}"))));
    assert_eq!(scratch.list("finished"), scratch.list("fresh"));
}

#[test]
fn an_upgrade_that_was_killed_before_it_took_the_place_of_the_old_tables_is_done_again() {
    let scratch = with_fixtures(2, &["sequential-twins"]);
    let line = again(&scratch, "sequential-twins");
    scratch
        .write("sequential-twins/next.partial/run.toml", scratch.succeed(&format!("{line} --dry-run")).out);
    scratch.succeed(&format!("{line} --out sequential-twins"));
    assert!(!scratch.succeed("verify sequential-twins").out.contains("corrected"));
}

#[test]
fn a_finished_study_whose_log_was_cut_short_plays_the_lost_trials_again() {
    for (format, name) in [(2, "sweep"), (2, "tune"), (2, "exploit"), (3, "sweep"), (3, "exploit")] {
        let scratch = with_fixtures(format, &[name]);
        let (line, log) = (again(&scratch, name), format!("{name}/checkpoint.jsonl"));
        let text = scratch.read(&log);
        scratch.write(&log, &text[..text.len() - 20]);
        [name, "unbroken"].iter().for_each(|out| drop(scratch.succeed(&format!("{line} --out {out}"))));
        assert_eq!(tables(&scratch, name), tables(&scratch, "unbroken"));
    }
}

#[test]
fn tables_without_a_log_are_replaced_only_by_force() {
    for format in [1, 2, 3] {
        let scratch = with_fixtures(format, &["finished"]);
        fs::remove_file(scratch.path("finished/checkpoint.jsonl")).unwrap();
        let line = format!("{} --games 12 --out finished", again(&scratch, "finished"));
        scratch.fail(&line, 2, "has tables, but no checkpoint.jsonl");
        scratch.succeed(&format!("{line} --force"));
        assert_eq!(scratch.rows("finished/summary.csv")[0]["games"], "12");
    }
}

#[test]
fn older_settings_whose_fleets_were_never_written_start_afresh() {
    let scratch = with_fixtures(2, &[]);
    let settings =
        fs::read_to_string(crate::scratch::source("harness/tests/fixtures/format-2/duel-fleets/run.toml"));
    scratch.write("it/run.toml", settings.unwrap());
    scratch.succeed("tournament parity density --board 5x5 --fleet 3,2 --placement file:path=fleets.txt --games 20 --out it");
    scratch.succeed("verify it");
}

#[test]
fn a_search_whose_trials_were_swapped_is_refused() {
    let scratch = with_fixtures(3, &["exploit"]);
    let text = scratch.read("exploit/checkpoint.jsonl");
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    let last = lines.len() - 1;
    lines.swap(last - 4, last);
    scratch.write("exploit/checkpoint.jsonl", lines.concat());
    scratch.fail(&format!("{} --out exploit", again(&scratch, "exploit")), 2, "out of order");
}

#[test]
fn an_older_run_that_was_killed_as_it_began_to_grow_keeps_its_rows() {
    let scratch = with_fixtures(1, &["unfinished-duels"]);
    let rows = scratch.path("unfinished-duels/games.csv");
    fs::rename(rows.with_extension("csv.partial"), rows).unwrap();
    let line = format!("{} --out unfinished-duels", again(&scratch, "unfinished-duels"));
    assert!(scratch.succeed(&line).err.contains("after 20 games"));
    scratch.succeed("verify unfinished-duels");
}
