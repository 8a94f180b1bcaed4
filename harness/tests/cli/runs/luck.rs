//! Luck-adjusted figures, and waiting for a verdict.

use gunnery::{Experiment, Registry, Rules};

use crate::{
    bots::shell::{ROW, SWEEP},
    scratch::{Ran, Scratch, Signal, assert_says, column, number, send},
};

#[test]
fn two_hundred_adjusted_games_are_worth_thousands_and_change_no_plain_figure() {
    let scratch = Scratch::new();
    let line = "compare density parity:smart=true --games 200";
    scratch.succeed(&format!("{line} --out plain"));
    assert_says(
        &scratch.succeed(&format!("{line} --luck-adjusted --out it")).out,
        &["luck-adjusted difference"],
    );
    for file in ["summary.csv", "comparison.csv"] {
        let (plain, adjusted) = (scratch.read(&format!("plain/{file}")), scratch.read(&format!("it/{file}")));
        assert!(
            adjusted.lines().zip(plain.lines()).all(|(long, short)| long.starts_with(&format!("{short},")))
        );
    }
    let (density, difference) = (&scratch.rows("it/summary.csv")[0], &scratch.rows("it/comparison.csv")[0]);
    let error = number(density, "adjusted_std_err");
    assert!((number(density, "std_err") / error).powi(2) > 10.0, "{density:?}");
    // The means of 100 million and 200,000 games.
    assert!((number(density, "adjusted_mean") - 44.471).abs() < 3.0 * error, "{density:?}");
    assert!((number(difference, "adjusted_difference") - (50.78 - 44.471)).abs() < 0.4, "{difference:?}");
    assert_eq!(difference["adjusted_verdict"], "worse");
}

#[test]
fn adjusted_figures_have_the_same_bytes_across_threads_shards_and_resumes() {
    for flags in ["--per-shot", "--match-length 3"] {
        let scratch = Scratch::new();
        let line = format!("compare parity density --board 6x6 --fleet 3,2 --luck-adjusted {flags}");
        scratch.succeed(&format!("{line} --games 200 --threads 1 --out whole"));
        for (games, out) in
            [("70", "resumed"), ("200", "resumed"), ("200 --shard 1/2", "1"), ("200 --shard 2/2", "2")]
        {
            scratch.succeed(&format!("{line} --games {games} --threads 3 --out {out}"));
        }
        scratch.succeed("merge 2 1 --out merged");
        scratch.assert_same("whole", "resumed");
        scratch.assert_same("whole", "merged");
        scratch.succeed("verify whole");
    }
}

#[test]
fn it_is_refused_or_left_out_with_the_reason() {
    let scratch = Scratch::new();
    scratch.fail("run density --luck-adjusted --placement edges", 2, "only for uniform fleets");
    scratch.fail("analyse parity --luck-adjusted --placement sequential", 2, "only for uniform fleets");
    scratch.fail("compare parity density --luck-adjusted --on-fault forfeit", 2, "forfeited game");
    assert_says(&scratch.succeed("analyse parity --placement edges --games 3").err, &["not luck-adjusted"]);
    assert_says(&scratch.succeed("run density --luck-adjusted --games 19 --out it").out, &["--games 20"]);
    assert_eq!(scratch.rows("it/summary.csv")[0]["adjusted_mean"], "");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_bot_is_adjusted_to_its_exact_mean() {
    // Firing along a row of six, it sinks a ship of two with 2, 3, 4, 5 or 6 shots.
    let scratch = Scratch::with_bot(SWEEP);
    scratch.with_mine(&format!("run mine {ROW} --games 300 --luck-adjusted --out it")).success();
    let row = &scratch.rows("it/summary.csv")[0];
    assert!(number(row, "adjusted_std_err") < number(row, "std_err"));
    assert!(
        (number(row, "adjusted_mean") - 4.0).abs() < 3.0 * number(row, "adjusted_std_err") + 1e-4,
        "{row:?}"
    );
}

#[test]
fn adjusted_intervals_cover_the_solved_mean_of_small_boards() {
    for (board, fleet) in [("3x3", &[2][..]), ("1x10", &[3]), ("3x4", &[2])] {
        let ships = fleet.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        let solved = Scratch::new().succeed(&format!("solve --board {board} --fleet {ships} --format csv"));
        let truth: f64 = column(&solved.out, "mean")[0].parse().unwrap();
        let rules =
            Rules::builder().board(board.parse().unwrap()).lengths(fleet.iter().copied()).build().unwrap();
        for (games, runs) in [(20, 200), (60, 100), (10_000, 5)] {
            let misses = (1..=runs).filter(|&seed| {
                let run =
                    Experiment::run(["optimal"]).rules(rules.clone()).games(games).seed(seed).threads(1);
                let results = run.luck_adjusted().play(&Registry::new()).unwrap();
                let interval = results.summaries()[0].adjusted.unwrap().interval.unwrap();
                !(interval.low..=interval.high).contains(&truth)
            });
            let share = misses.count() as f64 / runs as f64;
            assert!(share <= 0.05, "{board}, {games} games: {share}");
        }
    }
}

#[test]
fn rounding_does_not_put_a_strategy_ahead_of_the_optimal_one() {
    for line in [
        "compare optimal admiral2 --board 3x3 --fleet 2 --luck-adjusted --games 30k",
        "analyse optimal --board 1x10 --fleet 3",
    ] {
        let scratch = Scratch::new();
        assert_says(
            &scratch.succeed(&format!("{line} --out it")).out,
            &["too small for more games to decide"],
        );
        assert_eq!(scratch.rows("it/comparison.csv")[0]["adjusted_verdict"], "undecided", "{line}");
        let [optimal, other] = &scratch.rows("it/summary.csv")[..] else { panic!() };
        assert!(number(other, "adjusted_ci95_high") > number(optimal, "adjusted_ci95_low"), "{line}");
    }
}

#[test]
fn a_sequential_test_decides_by_the_adjusted_figures_and_a_plain_one_mentions_them() {
    let scratch = Scratch::new();
    let line = "compare density admiral:effort=0";
    assert_says(&scratch.succeed(&format!("{line} --games 200")).out, &["undecided", "--luck-adjusted"]);
    scratch.succeed(&format!("{line} --until-decided --luck-adjusted --out it"));
    let row = &scratch.rows("it/comparison.csv")[0];
    assert_eq!([&row["games"], &row["verdict"], &row["adjusted_verdict"]], ["487", "undecided", "better"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_long_wait_says_how_it_stands_and_its_figures_are_labelled_when_it_is_stopped() {
    // Mirror images of each other, so no verdict is near.
    let scratch = Scratch::with_bot("echo A$((7 - shot))");
    scratch.write("other.sh", scratch.read("bot.sh").replace("7 - shot", "shot"));
    let line = format!(
        "compare mine other {ROW} --bot 'mine=sh bot.sh' --bot 'other=sh other.sh' --until-decided --margin 0 --games 1e9 --out it"
    );
    let mut child = scratch.spawn(&format!("{line} --checkpoint-every 0 --format csv"));
    let played = || {
        std::fs::read_to_string(scratch.path("it/checkpoint.jsonl")).unwrap_or_default().contains("\"1024\":")
    };
    crate::scratch::wait_until(played);
    send(&mut child, Signal::Interrupt);
    let ran = Ran::from(child.wait_with_output().unwrap());
    ran.fails(
        130,
        &["1,000 games: other minus mine is", " left", "partial: interrupted", "A p-value of 1 means"],
    );
    assert_eq!(ran.out, "");

    let ran = scratch.succeed(&format!("{line} --max-time 2s --format csv"));
    assert_says(&ran.err, &["out of time"]);
    scratch.fail("verify it --allow-bots", 1, "unfinished");
}

#[test]
fn max_time_prints_the_figures_so_far_and_leaves_a_folder_that_resumes() {
    let scratch = Scratch::new();
    let ran = scratch.succeed("run random --games 1e13 --max-time 2s --format csv --out it");
    assert_says(&ran.err, &["out of time", "not final"]);
    let games = &column(&ran.out, "games")[0];
    assert_says(&scratch.succeed(&format!("run random --games {games} --out it")).err, &["resuming"]);
}
