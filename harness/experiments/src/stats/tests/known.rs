//! Figures worked out apart from this code, and the edges.

use super::*;

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// So many wins in 100 games, spread over 50 pairs.
fn of_100(wins: u64) -> Wins {
    pairs((0..50).map(|pair| wins * (pair + 1) / 50 - wins * pair / 50))
}

#[test]
fn a_summary_matches_the_textbook() {
    let mut shots = Histogram::default();
    [5, 2, 4, 4, 9, 4, 5, 7].into_iter().for_each(|game| shots.add(game));
    assert_eq!([0, 25, 50, 75, 90, 100].map(|percent| shots.percentile(percent)), [2, 4, 4, 5, 9, 9]);
    assert_near(shots.std_dev().unwrap(), (32.0f64 / 7.0).sqrt(), 1e-12);
    assert_eq!(shots.as_units().estimate().interval(), None, "eight games are too few");
    [3, 7].into_iter().for_each(|game| shots.add(game));
    // Tables give 2.2622 for nine degrees of freedom.
    let interval = shots.as_units().estimate().interval().unwrap();
    assert_near(interval.high, 5.0 + 2.2622 * (4.0f64 / 9.0).sqrt(), 1e-4);
}

#[test]
fn among_few_units_a_short_one_adds_games_but_no_degree_of_freedom() {
    let mut tally = Clusters::default();
    [(30, 3), (36, 3), (4, 1)].into_iter().for_each(|(total, size)| tally.add(total, size));
    // The whole units have means of 10 and 12, so their own error is 1.
    let estimate = tally.estimate();
    assert_eq!((estimate.mean, estimate.units), (10.0, 2));
    assert_near(estimate.std_err.unwrap(), (6.0f64 / 7.0).sqrt(), 1e-12);
}

#[test]
fn small_p_values_match_the_integral_of_the_density() {
    // By mpmath, with 60 digits.
    for (t, freedom, p) in [
        (30.0, 999, 1.6728272e-141),
        (30.0, 100_000, 7.3785369e-197),
        (3.0, 100_001, 2.7004609e-03),
        (20.0, 100_001, 8.2234610e-89),
        (35.0, 199_999, 1.4615300e-267),
        (35.0, 10_000_000, 2.3359639e-268),
        (10.0, 1_000_000_000_000, 1.5239706e-23),
    ] {
        assert_near(student::tail(t, freedom) / p, 1.0, 1e-5);
    }
}

#[test]
fn tallies_add_up_and_survive_being_stored() {
    let mut parts = games(&[-3, 7]);
    parts.add(676, 1);
    parts.merge(&games(&[0]));
    assert_eq!(parts, games(&[0, 676, 7, -3]));
    assert_eq!(serde_json::from_str::<Clusters>(&serde_json::to_string(&parts).unwrap()).unwrap(), parts);

    let mut late = Wins::default();
    late.add(2, [1, 0], 2);
    late.merge(&pairs([2, 0]));
    assert_eq!(late, pairs([2, 0, 1]));
}

#[test]
fn ten_trillion_games_keep_their_precision() {
    for size in [1, 100_000] {
        let mut tally = Clusters::default();
        [675, 676].into_iter().for_each(|shots| tally.add(shots * size as i64, size));
        while tally.games() < 10_000_000_000_000 {
            tally.merge(&tally.clone());
        }
        assert_eq!(tally.mean(), 675.5);
        assert_near(tally.estimate().std_err.unwrap() * (tally.units() as f64 - 1.0).sqrt(), 0.5, 1e-9);
        assert_near(
            (tally.estimate().interval().unwrap().high - 675.5) / tally.estimate().std_err.unwrap(),
            1.96,
            1e-3,
        );
    }
}

#[test]
fn students_sleep_data_gives_his_p_value() {
    let [difference] = compare(&[games(&[12, 24, 13, 13, 0, 10, 18, 8, 46, 14])])[..] else { panic!() };
    assert_near(difference.p_value, 0.002833, 1e-6);
    assert_near(difference.interval.unwrap().low, 7.001142, 1e-5);
    assert_eq!((difference.verdict, difference.games_needed), (Verdict::Worse, None));
}

#[test]
fn holm_steps_down_and_keeps_the_order() {
    let corrected = comparison::holm(&[0.04, 0.01, 0.03, 0.005]);
    corrected.into_iter().zip([0.06, 0.03, 0.06, 0.02]).for_each(|(found, p)| assert_near(found, p, 1e-12));
}

#[test]
fn the_games_needed_follow_the_power_formula() {
    // A mean of 0.1 and a deviation of 10 need (2.80 * 10 / 0.1)^2 = 78,500 games.
    let values: Vec<i16> = (0..1000).map(|game| if game < 505 { 10 } else { -10 }).collect();
    let needed = compare(&[games(&values)])[0].games_needed.unwrap();
    assert!((78_000..=84_000).contains(&needed), "{needed}");
}

#[test]
fn one_game_no_variance_and_identical_players_are_sensible() {
    let tallies = [games(&[]), games(&[4]), games(&[0; 500]), games(&[-1; 3]), games(&[-1; 500])];
    for differences in [compare(&tallies), compare_sequentially(&tallies, 0.1)] {
        let verdicts: Vec<_> = differences.iter().map(|difference| difference.verdict.name()).collect();
        assert_eq!(verdicts, ["undecided", "undecided", "undecided", "undecided", "better"]);
        assert_eq!((differences[1].interval, differences[2].p_value), (None, 1.0));
        assert!(!format!("{differences:?}").contains("NaN"));
    }
    assert!(compare_sequentially(&tallies, 0.1)[2].is_settled());
}

#[test]
fn the_sequential_interval_and_p_value_agree() {
    for units in [30, 1000, 10_000_000_000_000] {
        assert_near(sequential::tail(sequential::critical(ALPHA, units).unwrap(), units), ALPHA, 1e-9);
    }
    assert_eq!(sequential::critical(ALPHA, 3), None);
}

#[test]
fn looks_are_whole_units_and_do_not_depend_on_where_one_starts() {
    assert_eq!([0, 999, 1000, 1100].map(|played| next_look(played, 1, 1000)), [1000, 1000, 1250, 1250]);
    assert_eq!(next_look(2000, 100, 1000), 2500);
}

#[test]
fn a_sweep_has_wilsons_interval_on_its_pairs() {
    // 3.8415 / (50 + 3.8415)
    assert_near(of_100(0).interval().high, 0.071348, 1e-6);
    assert_near(of_100(100).interval().low, 0.928652, 1e-6);
    assert_eq!((of_100(0).interval().low, of_100(100).interval().high), (0.0, 1.0));
    let ties = of_100(50).interval();
    assert!(ties.low < 0.49 && ties.high > 0.51, "{ties:?}");
}

#[test]
fn two_players_are_rated_by_their_odds() {
    let rated = rate(2, &[(0, 1, of_100(75))]);
    assert_near(rated[0].elo, 1500.0 + 200.0 * (75.5f64 / 25.5).log10(), 1e-5);
    assert_near(rated[0].elo + rated[1].elo, 3000.0, 1e-5);
}

#[test]
fn ratings_match_zermelos_iteration_in_any_order_of_players() {
    let results = [(0, 1, 70), (0, 2, 90), (0, 3, 100), (1, 2, 45), (1, 3, 80), (2, 3, 61)];
    // From that iteration, a different method, run in Python with the same imagined wins.
    let expected = [1751.244, 1505.672, 1445.599, 1297.485];
    let straight = rate(4, &results.map(|(player, opponent, wins)| (player, opponent, of_100(wins))));
    let reversed = rate(4, &results.map(|(player, opponent, wins)| (3 - player, 3 - opponent, of_100(wins))));
    for (player, elo) in expected.into_iter().enumerate() {
        assert_near(straight[player].elo, elo, 1e-3);
        assert_eq!(straight[player].elo, reversed[3 - player].elo);
        assert_near(straight[player].interval.low, reversed[3 - player].interval.low, 1e-6);
    }
}

#[test]
fn ratings_stay_finite_and_ordered_when_every_pairing_is_a_sweep() {
    for (units, games) in [(1, 1), (50, 2), (64, 150_000_000_000)] {
        let mut sweep = Wins::default();
        (0..units).for_each(|unit| sweep.add(unit, [games, 0], games));
        let results: Vec<_> =
            (0..12).flat_map(|b| (0..b).map(move |a| (a, b))).map(|(a, b)| (a, b, sweep.clone())).collect();
        let rated = rate(12, &results);
        assert!(rated.is_sorted_by(|a, b| a.elo > b.elo), "{rated:?}");
        assert!(
            rated.iter().all(|rating| rating.interval.low.is_finite() && rating.interval.low < rating.elo)
        );
        assert_near(rated[0].elo + rated[11].elo, 3000.0, 0.01);
    }
}
