use crate::scratch::{Scratch, number};

#[test]
fn differences_are_paired_game_by_game() {
    let scratch = Scratch::new();
    scratch.succeed("compare parity density random --games 500 --per-game --out it");
    let shots: Vec<_> = scratch.rows("it/games.csv").iter().map(|row| number(row, "shots")).collect();
    let rows = scratch.rows("it/comparison.csv");
    for (strategy, verdict) in [(1, "better"), (2, "worse")] {
        let differences: Vec<_> = shots.chunks(3).map(|game| game[strategy] - game[0]).collect();
        let mean = differences.iter().sum::<f64>() / 500.0;
        let variance = differences.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 499.0;
        let (row, student) = (&rows[strategy - 1], 1.964_729);
        assert!((number(row, "mean_difference") - mean).abs() < 1e-6);
        assert!((number(row, "ci95_high") - mean - student * (variance / 500.0).sqrt()).abs() < 1e-4);
        assert_eq!(row["verdict"], verdict);
    }
}

#[test]
fn an_open_comparison_says_how_many_games_would_decide_it() {
    let out = Scratch::new().succeed("compare random density --games 3").out;
    assert!(out.contains("undecided: about") && out.contains("would decide"), "{out}");
}

#[test]
fn a_sequential_test_stops_at_the_same_game_for_any_threads_limit_or_pause() {
    let scratch = Scratch::new();
    let line = "compare hunt-target parity --board 4x4 --fleet 3,1 --until-decided --margin 0.05 --per-game";
    scratch.succeed(&format!("{line} --games 1e9 --threads 1 --out one"));
    scratch.succeed(&format!("{line} --games 1e9 --threads 4 --out four"));
    scratch.succeed(&format!("{line} --games 777 --out paused"));
    scratch.succeed(&format!("{line} --games 1e9 --out paused"));
    scratch.assert_same("one", "four");
    scratch.assert_same("one", "paused");
    assert!(number(&scratch.rows("one/comparison.csv")[0], "games") < 1e6);
    scratch.succeed("verify one");
}

#[test]
fn a_sequential_test_of_identical_players_ends_inside_the_margin() {
    let out = Scratch::new().succeed("compare parity parity --until-decided --games 1e12").out;
    assert!(out.contains("within the margin of 0.1"), "{out}");
}
