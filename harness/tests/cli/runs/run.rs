use std::io;

use super::EACH_KIND;
use crate::scratch::{PROGRAM, Ran, Scratch, number};

#[test]
fn a_plain_run_writes_the_four_textbook_strategies_to_a_folder_named_from_its_settings() {
    let scratch = Scratch::new();
    let ran = scratch.succeed("run --games 3k");
    let [name] = &scratch.list("results/runs")[..] else { panic!("one folder is written") };
    assert!(name.starts_with("run-classic-random_hunt-target_parity_density-3000-seed1-"), "{name}");
    let folder = format!("results/runs/{name}");
    assert_eq!(scratch.list(&folder), ["checkpoint.jsonl", "histogram.csv", "run.toml", "summary.csv"]);
    assert!(ran.err.replace('\\', "/").contains(&folder) && !format!("{ran:?}").contains("\\u{1b}"));
    let rows = scratch.rows(&format!("{folder}/summary.csv"));
    assert_eq!(rows.len(), 4);
    for (row, mean) in rows.iter().zip([95.389, 66.211, 61.312, 44.65]) {
        assert!((number(row, "mean") - mean).abs() < 4.5 * number(row, "std_err"), "{row:?}");
        assert!(ran.out.contains(&row["strategy"]));
    }
    scratch.succeed("run --games 3k --rules hasbro");
    assert_eq!(scratch.list("results/runs").len(), 2);
}

#[test]
fn the_files_have_the_documented_columns() {
    let scratch = Scratch::new();
    scratch.succeed("compare random parity --games 2 --per-game --out c");
    scratch.succeed("tournament random parity --games 2 --per-game --out t");
    let summary = "rules,placement,strategy,seed,games,mean,std_dev,std_err,ci95_low,ci95_high,\
                   min,p25,median,p75,p90,p99,max,mean_turns";
    for (file, header) in [
        ("c/summary.csv", summary),
        ("c/histogram.csv", "strategy,shots,games"),
        ("c/games.csv", "strategy,game,shots,turns,fleet"),
        ("c/comparison.csv", "baseline,strategy,games,mean_difference,ci95_low,ci95_high,p_value,verdict"),
        ("t/standings.csv", "rank,player,games,wins,win_rate,elo,elo_low,elo_high"),
        ("t/pairings.csv", "player,opponent,games,wins,win_rate,ci95_low,ci95_high,first_mover_wins"),
        ("t/games.csv", "player,opponent,game,first_mover,winner,forfeited,shots,opponent_shots"),
    ] {
        assert!(scratch.read(file).starts_with(&format!("{header}\n")), "{file}");
    }
}

#[test]
fn threads_and_simd_change_no_byte() {
    for experiment in EACH_KIND {
        let scratch = Scratch::new();
        scratch.succeed(&format!("{experiment} --games 1501 --threads 1 --simd off --out plain"));
        scratch.succeed(&format!("{experiment} --games 1501 --threads 5 --out fast"));
        scratch.assert_same("plain", "fast");
    }
}

#[test]
fn a_game_depends_on_the_seed_and_not_on_the_other_games_or_strategies() {
    let scratch = Scratch::new();
    let parity = |flags: &str| {
        scratch.succeed(&format!("run {flags} --per-game --threads 3 --out it --force"));
        scratch
            .rows("it/games.csv")
            .into_iter()
            .filter(|row| row["strategy"] == "parity")
            .take(40)
            .collect::<Vec<_>>()
    };
    let alone = parity("parity --games 40");
    assert_eq!(alone, parity("random parity --games 2000"));
    assert_ne!(alone, parity("parity --games 40 --seed 18446744073709551615"));
}

#[test]
fn the_summary_and_the_histogram_are_those_of_the_games() {
    let scratch = Scratch::new();
    scratch.succeed("run parity --games 1200 --match-length 4 --rules salvo --per-game --out it");
    let (games, summary) = (scratch.rows("it/games.csv"), &scratch.rows("it/summary.csv")[0]);
    let column = |name| games.iter().map(|row| number(row, name)).collect::<Vec<_>>();
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let shots = column("shots");
    let squares = shots.chunks(4).map(|one| (mean(one) - mean(&shots)).powi(2));
    let std_err = (squares.sum::<f64>() / 299.0 / 300.0).sqrt();
    for (name, value) in
        [("mean", mean(&shots)), ("mean_turns", mean(&column("turns"))), ("std_err", std_err)]
    {
        assert!((number(summary, name) - value).abs() < 1e-6, "{name}");
    }
    assert!(column("game").into_iter().eq((0..1200).map(f64::from)));
    for row in scratch.rows("it/histogram.csv") {
        let count = shots.iter().filter(|&&shots| shots == number(&row, "shots")).count();
        assert_eq!(row["games"], count.to_string());
    }
}

#[test]
fn csv_and_json_print_the_first_table_and_nothing_else() {
    let scratch = Scratch::new();
    for (command, file) in [("run", "summary"), ("compare", "comparison"), ("tournament", "standings")] {
        let line = format!("{command} random random --games 10 --out {command}");
        let printed = scratch.succeed(&format!("{line} --format csv")).out;
        assert_eq!(printed, scratch.read(&format!("{command}/{file}.csv")));
        let json: serde_json::Value =
            serde_json::from_str(&scratch.succeed(&format!("{line} --format json")).out).unwrap();
        assert_eq!(json[0]["games"], 10);
    }
}

#[test]
fn one_game_on_the_smallest_boards_gives_no_nan() {
    let scratch = Scratch::new();
    for command in ["run", "compare", "tournament"] {
        for rules in
            ["--board 1x1 --fleet 1", "--board 1x5 --fleet 3,2", "--board 2x2 --fleet 2,2 --turns salvo"]
        {
            let out =
                scratch.succeed(&format!("{command} random density --games 1 {rules} --out it --force")).out;
            let files = scratch.list("it").into_iter().map(|name| scratch.read(&format!("it/{name}")));
            assert!(
                files.chain([out]).all(|text| !text.contains("NaN") && !text.contains("inf")),
                "{command} {rules}"
            );
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly_with_its_files_written() {
    let scratch = Scratch::new();
    let (_, writer) = io::pipe().unwrap();
    let words = ["run", "--games", "10", "--out", "it"];
    let ran = Ran::from(scratch.command(PROGRAM).args(words).stdout(writer).output().unwrap());
    // A test beside this one may hold the pipe open for an instant as it forks, and the run then ends as usual.
    assert!(ran.status == Some(0) && ["", "saved in it\n"].contains(&ran.err.as_str()), "{ran:?}");
    assert_eq!(scratch.rows("it/summary.csv").len(), 4);
}

#[test]
fn force_replaces_only_the_files_that_gunnery_writes() {
    let scratch = Scratch::new();
    scratch.write("it/notes.txt", "mine");
    scratch.fail("run --games 5 --out it", 2, "holds other files");
    assert_eq!(scratch.list("it"), ["notes.txt"]);
    scratch.succeed("run --games 5 --out it --force --per-game");
    scratch.succeed("report it");
    scratch.fail("run --games 5 --out it --per-game --seed 2", 2, r#"seed setting is "1", not "2""#);
    scratch.succeed("tournament random parity --games 4 --out it --force");
    assert_eq!(
        scratch.list("it"),
        ["checkpoint.jsonl", "notes.txt", "pairings.csv", "run.toml", "standings.csv"]
    );
    assert_eq!(scratch.read("it/notes.txt"), "mine");
}

#[test]
fn with_heads_the_mean_turns_are_those_that_were_played() {
    let scratch = Scratch::new();
    let rules = "--board 4x5 --fleet HXX,HX/XX --blocked A1 --turns again-on-hit";
    scratch.succeed(&format!("run random {rules} --games 2000 --per-game --out it"));
    let (games, summary) = (scratch.rows("it/games.csv"), &scratch.rows("it/summary.csv")[0]);
    let turns = games.iter().map(|game| number(game, "turns")).sum::<f64>() / 2000.0;
    assert!((number(summary, "mean_turns") - turns).abs() < 1e-6, "{summary:?}");
    // Two shots can sink both ships, and 19 cells are open.
    assert_eq!([&summary["min"], &summary["max"]], ["2", "19"]);
    scratch.succeed("verify it");
}

#[test]
fn shots_are_the_same_in_lockstep_as_in_a_run_too_short_for_it() {
    let scratch = Scratch::new();
    for rules in [
        "",
        "--rules salvo --board 6x7",
        "--turns salvo --salvo-size 9 --board 5x5 --fleet 3,2 --blocked A1",
        "--turns again-on-hit --wrecks shown --board 17x26",
        "--fleet X./XX,2 --board 7x7",
    ] {
        let shots = |games: u64| {
            scratch.succeed(&format!("run {rules} --games {games} --per-shot --threads 1 --out it --force"));
            scratch.read("it/shots.csv")
        };
        let plain = shots(7);
        assert!(plain.lines().count() > 100 && shots(40).starts_with(&plain), "{rules}");
    }
}
