use gunnery_engine::{Rules, Score};
use gunnery_strategies::Simd;

use crate::{assert_chi_square, scores};

const GAMES: usize = 200_000;

fn mean_and_deviation(name: &str, preset: &str, of: fn(&Score) -> u16) -> (f64, f64) {
    let scores = scores(name, &Rules::preset(preset).unwrap(), GAMES, Simd::best());
    let moment =
        |power| scores.iter().map(|score| f64::from(of(score)).powi(power)).sum::<f64>() / GAMES as f64;
    (moment(1), (moment(2) - moment(1).powi(2)).sqrt())
}

#[test]
fn means_and_deviations_are_the_yardsticks() {
    for (name, preset, known_mean, known_deviation) in [
        ("random", "classic", 95.3889, 4.8114),
        ("random", "paper", 61.5789, 2.7303),
        ("hunt-target", "classic", 66.211, 12.77),
        ("hunt-target", "paper", 53.713, 6.84),
        ("parity", "classic", 61.312, 8.63),
        ("parity", "paper", 52.884, 6.73),
    ] {
        let (mean, deviation) = mean_and_deviation(name, preset, |score| score.shots);
        let error = known_deviation / (GAMES as f64).sqrt();
        assert!((mean - known_mean).abs() < 4.0 * error, "{name} on {preset}: mean {mean}");
        assert!((deviation - known_deviation).abs() < 0.05, "{name} on {preset}: deviation {deviation}");
    }
}

#[test]
fn the_stronger_strategies_meet_their_targets() {
    for (name, preset, most) in [
        ("density", "classic", 44.75),
        ("density", "paper", 49.8),
        ("hunt-target:smart=true", "classic", 59.9),
        ("parity:smart=true", "classic", 51.0),
    ] {
        let (mean, _) = mean_and_deviation(name, preset, |score| score.shots);
        assert!(mean <= most, "{name} on {preset}: {mean}");
    }
}

#[test]
fn density_gains_from_names_on_hits() {
    let mean = |preset| mean_and_deviation("density", preset, |score| score.shots).0;
    // The margin is three standard errors, even without the pairing.
    assert!(mean("hasbro") < mean("classic") - 0.09);
}

#[test]
fn a_spread_volley_beats_the_top_five_cells() {
    for preset in ["salvo", "salvo-hidden"] {
        let turns = |name| mean_and_deviation(name, preset, |score| score.turns).0;
        let (spread, top) = (turns("density"), turns("density:volley=top"));
        // The margin is over five standard errors.
        assert!(spread < top - 0.04, "{preset}: {spread} against {top}");
    }
}

#[test]
fn the_histogram_of_random_follows_its_formula() {
    let choose = |n: usize, k: usize| (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product::<f64>();
    // Games shorter than 65 shots are too rare for bins of their own.
    let mut bins = vec![(0, 0.0); 101];
    for shots in 17..=100 {
        bins[shots.max(65)].1 += GAMES as f64 * choose(shots - 1, 16) / choose(100, 17);
    }
    for score in scores("random", &Rules::classic(), GAMES, Simd::best()) {
        bins[usize::from(score.shots).max(65)].0 += 1;
    }
    assert_chi_square(bins.drain(65..));
}
