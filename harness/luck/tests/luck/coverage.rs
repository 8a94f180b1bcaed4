//! Intervals and sequential verdicts, on runs of fresh games.

use gunnery_engine::{Board, Key, Rules, Stream};
use gunnery_luck::{Estimate, PairTally};

use crate::units::{Sample, Unit, play};

/// Checks runs of this many games against the figure from all of them, and gives the true gain in variance.
fn assert_covered(label: &str, sample: Sample<'_>, games: usize) -> f64 {
    let truth = sample.estimate().mean;
    let estimates: Vec<Estimate> = sample.runs(games).map(Sample::estimate).collect();
    let runs = estimates.len() as f64;
    let covered = estimates.iter().filter(|run| (run.mean - truth).abs() <= 1.96 * run.std_err).count();
    let coverage = covered as f64 / runs;
    let adjusted: f64 = estimates.iter().map(|run| (run.mean - truth).powi(2)).sum();
    let plain: f64 = sample.runs(games).map(|run| (run.plain_mean() - truth).powi(2)).sum();
    let gain = plain / adjusted;
    println!(
        "{label}, {runs} runs of {games}: {:.1}% covered, error² divided by {gain:.2}",
        100.0 * coverage
    );
    assert!(coverage >= 0.95 - 2.5 * (0.95 * 0.05 / runs).sqrt(), "{label}: {coverage}");
    gain
}

/// The evidence of the harness's sequential t test (Lai, 1976) against a mean of zero.
fn likelihood_ratio(estimate: Estimate) -> f64 {
    let (t, units) = (estimate.mean / estimate.std_err, estimate.units as f64);
    let shrinkage = 25.0 / (25.0 + units);
    let gain = (1.0 - shrinkage) / ((units - 1.0) / (t * t) + shrinkage);
    ((shrinkage.ln() + units * gain.ln_1p()) / 2.0).exp()
}

/// The share of runs that reject the true difference at 5%. Each run resamples these games, so the truth is
/// their own figure.
fn false_verdicts(first: &[Unit], second: &[Unit], first_look: u64, last_look: u64, runs: usize) -> f64 {
    let truth = Sample(first, Some(second)).estimate().mean;
    let mut stream = Stream::new(Key::new([5, 6, 7, 8]));
    let mut reaches_verdict = || {
        let (mut tally, mut look) = (PairTally::default(), first_look);
        (1..=last_look).any(|number| {
            let game = stream.below(first.len());
            tally.add(number, 1, (first[game].0, &first[game].1), (second[game].0, &second[game].1));
            number == look && {
                look += look / 4;
                let estimate = tally.estimate().unwrap();
                likelihood_ratio(Estimate { mean: estimate.mean - truth, ..estimate }) >= 20.0
            }
        })
    };
    (0..runs).filter(|_| reaches_verdict()).count() as f64 / runs as f64
}

fn small() -> Rules {
    Rules::builder().board(Board::new(5, 5).unwrap()).lengths([3, 2]).build().unwrap()
}

#[test]
fn intervals_cover_and_verdicts_are_seldom_false_on_a_small_board() {
    let [density, hunter] = ["density", "hunt-target"].map(|name| play(&small(), name, 40_000));
    assert!(assert_covered("density", Sample(&density, None), 200) > 5.0);
    assert!(assert_covered("difference", Sample(&density, Some(&hunter)), 200) > 2.0);
    assert!(false_verdicts(&density, &hunter, 200, 2000, 200) <= 0.05);
}

#[test]
fn a_shooter_that_the_terms_do_not_explain_loses_nothing() {
    assert!(assert_covered("random", Sample(&play(&small(), "random", 40_000), None), 200) > 0.97);
}

#[test]
#[ignore = "slow"]
fn intervals_cover_and_verdicts_are_seldom_false_on_classic() {
    let [density, admiral] =
        ["density", "admiral:effort=0"].map(|name| play(&Rules::classic(), name, 100_000));
    for games in [20, 50, 200, 1000] {
        assert!(assert_covered("density", Sample(&density, None), games) > 10.0);
        assert!(assert_covered("difference", Sample(&density, Some(&admiral)), games) > 10.0);
    }
    for first_look in [200, 1000] {
        let share = false_verdicts(&density, &admiral, first_look, 20_000, 1000);
        println!("first look at {first_look}: {:.1}% false verdicts", 100.0 * share);
        assert!(share <= 0.05);
    }
}

/// These two part only when one ship is left, so the differences have heavy tails.
#[test]
#[ignore = "slow"]
fn nearly_equal_strategies_are_covered() {
    let [first, second] = ["admiral", "admiral:effort=0"].map(|name| play(&Rules::classic(), name, 10_000));
    let mut stream = Stream::new(Key::new([1, 2, 3, 4]));
    let draws = (0..1_000_000).map(|_| stream.below(first.len()));
    let resampled: (Vec<Unit>, Vec<Unit>) = draws.map(|game| (first[game], second[game])).unzip();
    for games in [200, 1000] {
        assert!(
            assert_covered("admiral less effort=0", Sample(&resampled.0, Some(&resampled.1)), games) > 1.0
        );
    }
    let share = false_verdicts(&first, &second, 200, 20_000, 1000);
    println!("first look at 200: {:.1}% false verdicts", 100.0 * share);
    assert!(share <= 0.05);
}

#[test]
#[ignore = "slow"]
fn weak_and_odd_shooters_are_covered_and_lose_nothing() {
    for name in ["hunt-target", "random", "reader", "superstitious"] {
        let units = play(&Rules::classic(), name, 100_000);
        for games in [20, 50, 200, 1000] {
            assert!(assert_covered(name, Sample(&units, None), games) > 0.97);
        }
    }
}
