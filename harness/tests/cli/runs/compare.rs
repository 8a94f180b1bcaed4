use gunnery::{Cell, Experiment, Registry, Rules, Shooter, Stream, View};

use crate::scratch::{Scratch, assert_says, number};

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
        let unseen = 83.0 * (40f64.powf(1.0 / 500.0) - 1.0);
        assert!(
            (number(row, "ci95_high") - mean - (student * (variance / 500.0).sqrt()).hypot(unseen)).abs()
                < 1e-4
        );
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

#[test]
fn only_one_strategy_named_twice_is_known_not_to_differ() {
    let scratch = Scratch::new();
    // The two play alike, but their games cannot show that they always will.
    let ran =
        scratch.succeed("compare parity parity parity:smart=false --games 1000 --luck-adjusted --out it");
    assert_says(&ran.out, &["too rare to have been met yet"]);
    for column in ["ci95_high", "adjusted_ci95_high"] {
        let ends: Vec<_> = scratch.rows("it/comparison.csv").iter().map(|row| row[column].clone()).collect();
        assert_eq!(ends, ["0.000000", "0.306742"]);
    }
}

/// Fires along the row. If it has a bug, a ship at the very start makes it fire from the far end.
#[derive(Clone)]
struct Sweeper {
    has_bug: bool,
}

impl<const W: usize> Shooter<W> for Sweeper {
    fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
        let is_lost = self.has_bug && view.history().shots().first().is_some_and(|shot| shot.is_hit());
        if is_lost { view.untried().into_iter().last() } else { view.untried().first() }.unwrap()
    }
}

#[test]
fn a_rare_failure_is_not_certified_as_no_difference() {
    // Two fleets of 229 cost it 128 and 78 shots more, and one run in six has met neither at its first look.
    let rules = Rules::builder().board("5x26".parse().unwrap()).lengths([2]).build().unwrap();
    let registry = Registry::new().with_shooter("sound", "", Sweeper { has_bug: false });
    let registry = registry.with_shooter("buggy", "", Sweeper { has_bug: true });
    let first_look = |seed| {
        let experiment = Experiment::compare(["sound", "buggy"]).rules(rules.clone()).seed(seed);
        experiment.luck_adjusted().until_decided(0.1).games(200).play(&registry).unwrap().comparisons()[0]
            .clone()
    };
    let found = (1..=30).map(first_look).find(|it| it.mean_difference == 0.0).unwrap();
    for found in [found.at_its_most_precise(), found] {
        assert!(!found.within_margin && found.interval.unwrap().high > (128.0 + 78.0) / 229.0, "{found:?}");
    }
}
